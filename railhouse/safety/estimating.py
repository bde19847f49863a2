"""What the dbt Python models call. Nothing heavy is imported until there is something to learn."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.model import Model
from railhouse.learning.registry import Issue, Registry
from railhouse.learning.request import Request
from railhouse.learning.warehouse import Warehouse, along_with, issue_row
from railhouse.safety.recordings import MEASURES, Recording
from railhouse.settings import load_settings
from railhouse.workspace import Workspace

if TYPE_CHECKING:
    from railhouse.safety.monitor import Monitor

TASK = "safety"
MOST_SAMPLES = {"quick": 100_000, "paper": 2_000_000}
_PARTS = ("measured", "estimate", "margin", "peak", "peak_bound")
ESTIMATES = pa.schema(
    {"history_hash": pa.int64(), "run_id": pa.string(), "chainage_m": pa.float64()}
    | {f"{part}_{measure}": pa.float64() for part in _PARTS for measure in MEASURES}
    | dict.fromkeys(["doubt", "peak_doubt"], pa.string())
    | dict.fromkeys(["uses_geometry", "peak_uses_geometry"], pa.bool_())
)


def maintain(warehouse: Warehouse) -> pa.Table:
    """Train or compare if that is due or asked for, and say which model serves."""
    request, (plan,), workspace = Request.current(), warehouse.rows("plan"), Workspace.find()
    if plan["obstacle"]:
        return _served(Issue.without_model(TASK, plan, ""), None)
    from railhouse.learning.training import Circumstances, Trainer
    from railhouse.safety.loading import measured_samples
    from railhouse.safety.tasks import safety_task

    settings = load_settings(workspace)
    own, preset = settings.safety, settings.learning.preset
    trainer = Trainer(
        safety_task(own.horizon_m, preset, own.test_from_m),
        Registry(workspace),
        Circumstances.of(settings, own, TASK, plan),
    )
    is_asked = request.asks("train", TASK) or request.asks("compare", TASK)
    if plan["measured_samples"] and (is_asked or not trainer.champion()):
        samples = measured_samples(warehouse, MOST_SAMPLES[preset], own.horizon_m)
        if request.asks("compare", TASK):
            from railhouse.safety.comparing import compare

            compare(trainer, samples)
        objection = trainer.train_if_due(request.asks("train", TASK), lambda: samples, samples)
    else:
        objection = "no run has measures or wheel forces to learn from"
    if not (champion := trainer.champion()):
        return _served(Issue.without_model(TASK, plan, str(objection)), None)
    is_outgrown = min(plan["measured_samples"], MOST_SAMPLES[preset]) >= 2 * champion.examples
    reason = "there are twice the measured samples that it learned from" if is_outgrown else None
    return _served(Issue(TASK, plan["as_of_date"].isoformat(), champion.model_id, None, reason), champion.trained_at)


def _served(issue: Issue, trained_at: str | None) -> pa.Table:
    """A new registry uses an id again, so the time tells whether stored estimates are this model's."""
    return issue_row(issue).append_column("trained_at", pa.array([trained_at], pa.string()))


def estimate(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        runs = by(warehouse.not_yet_built("runs"), "run_id")
        theirs = {name: along_with(warehouse.table(name), runs, "run_id") for name in ("responses", "geometry")}
        return theirs | {"runs": runs, "channels": warehouse.table("channels")}

    if warehouse.is_empty("runs"):
        return ESTIMATES.empty_table()
    model_ids = warehouse.fetch(warehouse.not_yet_built("runs").select("model_id").limit(1))["model_id"].to_pylist()
    model = Model.named(model_ids[0]) if any(model_ids) else None
    return warehouse.in_pieces(partial(_estimated, model), split, ESTIMATES, "safety_estimates")


def issued_alerts(warehouse: Warehouse) -> Any:
    """What the registry keeps of each day. Every sample's estimate would be too much."""
    alerts = warehouse.all_of("alerts")
    return warehouse.through_file(iter([alerts]), alerts.schema, Workspace.find().scores(TASK))


def _estimated(model: Model | None, warehouse: Warehouse) -> Iterator[pa.Table]:
    from threadpoolctl import threadpool_limits

    from railhouse.parallel import in_parallel
    from railhouse.safety.loading import batches_of, recordings
    from railhouse.safety.tasks import monitor_of

    runs = warehouse.fetch(warehouse.not_yet_built("runs").order_by("responses_hash")).to_pylist()
    monitor = model and monitor_of(model)
    responses = warehouse.table("responses")

    def loaded(batch: list[dict[str, Any]]) -> list[tuple[dict[str, Any], Recording, pa.Table]]:
        # The rows are stored in this order, so the engine skips the other batches'.
        own = responses.history_hash.between(batch[0]["responses_hash"], batch[-1]["responses_hash"])
        return list(recordings(warehouse, responses.filter(own), batch))

    found = map(loaded, batches_of(runs))
    with threadpool_limits(1, "blas"):
        yield from in_parallel(lambda batch: pa.concat_tables(_rows(monitor, *each) for each in batch), found)


def _rows(monitor: "Monitor | None", run: dict[str, Any], recording: Recording, rows: pa.Table) -> pa.Table:
    """Without a model there are still the measures, to be judged."""
    from railhouse.safety.inputs import Doubt

    columns = {"history_hash": pa.repeat(run["history_hash"], len(rows)), "run_id": rows["run_id"]}
    columns |= {"chainage_m": rows["chainage_m"]} | {f"measured_{name}": rows[name] for name in MEASURES}
    if monitor:
        results, words = monitor.results(recording), pa.array([Doubt(sum_).words for sum_ in range(2 ** len(Doubt))])
        parts = zip(_PARTS[1:], (results.estimates, results.margins, results.peaks, results.peak_bounds), strict=True)
        for part, values in parts:
            for name, column in zip(monitor.measures, values.T, strict=True):
                columns[f"{part}_{name}"] = pa.array(np.ascontiguousarray(column), from_pandas=True)
        columns |= {"doubt": words.take(results.doubts), "peak_doubt": words.take(results.peak_doubts)}
        columns |= {"uses_geometry": results.uses_geometry, "peak_uses_geometry": results.peak_uses_geometry}
    return pa.table({each.name: columns.get(each.name, pa.nulls(len(rows), each.type)) for each in ESTIMATES})
