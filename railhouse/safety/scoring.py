"""Estimates and forecasts for the runs that have none yet."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from railhouse.learning.engine import By
from railhouse.learning.model import Model
from railhouse.learning.warehouse import Warehouse, along_with
from railhouse.parallel import in_parallel
from railhouse.safety.inputs import Doubt
from railhouse.safety.loading import batches_of, recordings
from railhouse.safety.recordings import MEASURES, Recording

if TYPE_CHECKING:
    from railhouse.safety.monitor import Monitor

_PARTS = ("measured", "estimate", "margin", "peak", "peak_bound")
ESTIMATES = pa.schema(
    {"history_hash": pa.int64(), "run_id": pa.string(), "chainage_m": pa.float64()}
    | {f"{part}_{measure}": pa.float64() for part in _PARTS for measure in MEASURES}
    | dict.fromkeys(["doubt", "peak_doubt"], pa.string())
    | dict.fromkeys(["uses_geometry", "peak_uses_geometry"], pa.bool_())
)


def score(warehouse: Warehouse) -> Any:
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
    return warehouse.issued("safety", [alerts], alerts.schema)


def _estimated(model: Model | None, warehouse: Warehouse) -> Iterator[pa.Table]:
    from railhouse.safety.tasks import monitor_of

    runs = warehouse.fetch(warehouse.not_yet_built("runs").order_by("responses_hash")).to_pylist()
    monitor = monitor_of(model) if model else None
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
