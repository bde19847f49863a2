"""What the dbt Python models call. Nothing heavy is imported until there is something to learn."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.model import Model
from railhouse.learning.registry import Issue, Registry
from railhouse.learning.request import Request
from railhouse.learning.warehouse import Warehouse, issue_row
from railhouse.settings import load_settings
from railhouse.workspace import Workspace

DOMAIN, TASK = "driving", "mode"
FEWEST_RUNS = 30
# For each section and stop pattern.
MOST_RUNS = {"quick": 8000, "paper": 50_000}
MODES = pa.schema(
    {"run_key": pa.int64(), "vehicle_id": pa.string(), "section_id": pa.string(), "started_at_utc": pa.timestamp("us")}
    | {"mode_id": pa.string()}
)


def maintain(warehouse: Warehouse) -> pa.Table:
    """Train or compare if that is due or asked for, and say which model serves."""
    request, (plan,), workspace = Request.current(), warehouse.rows("plan"), Workspace.find()
    if plan["obstacle"]:
        return issue_row(Issue.without_model(TASK, plan, ""))
    groups = [group for group in _groups(warehouse) if group["runs"] >= FEWEST_RUNS]
    from railhouse.driving.catalogue import Catalogue
    from railhouse.driving.loading import sample
    from railhouse.driving.tasks import mode_task
    from railhouse.driving.training import tested_groups, train
    from railhouse.learning.training import Circumstances, Trainer

    settings = load_settings(workspace)
    preset, given = settings.learning.preset, Circumstances.of(settings, settings.driving, TASK, plan)
    trainer, load = (
        Trainer(mode_task(preset), Registry(workspace), given),
        partial(sample, warehouse, most_runs=MOST_RUNS[preset]),
    )
    if groups and request.asks("compare", DOMAIN):
        from railhouse.driving.comparing import compare

        compare(trainer, load(tested_groups(groups)[0]), preset)
    if groups and (request.asks("train", DOMAIN) or not trainer.champion()):
        train(trainer, groups, load)
    if not (champion := trainer.champion()):
        return issue_row(Issue.without_model(TASK, plan, f"no section has {FEWEST_RUNS} runs with one stop pattern"))
    catalogue = Catalogue.of(Model.of(trainer.registry, champion))
    reason = None
    if unknown := [group["section_id"] for group in groups if catalogue.number_of(group) is None]:
        reason = f"sections such as {unknown[0]} now have enough runs for modes"
    elif sum(min(group["runs"], MOST_RUNS[preset]) for group in groups) >= 2 * champion.examples:
        reason = "there are twice the runs that it learned from"
    return issue_row(Issue(TASK, plan["as_of_date"].isoformat(), champion.model_id, None, reason))


def assign(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        whole = {"groups": warehouse.table("groups")}
        return whole | {name: by(warehouse.table(name), "run_key") for name in ("runs", "profiles")}

    if not (model_id := warehouse.row("served")["model_id"]):
        return warehouse.through_file([], MODES, Workspace.find().scores(TASK))
    return warehouse.in_pieces(partial(_assigned, Model.named(model_id)), split, MODES, TASK, is_task=True)


def _groups(warehouse: Warehouse) -> list[dict[str, Any]]:
    return sorted(
        warehouse.rows("groups"), key=lambda group: (group["section_id"], -group["runs"], group["stop_pattern"])
    )


def _assigned(model: Model, warehouse: Warehouse) -> Iterator[pa.Table]:
    """Only the runs of sections that the model knows."""
    from railhouse.driving.catalogue import Catalogue
    from railhouse.driving.loading import batches

    catalogue = Catalogue.of(model)
    for group in _groups(warehouse):
        if ids := catalogue.ids(group):
            for runs, rows in batches(warehouse, group):
                modes = catalogue.modes(group, runs)
                yield rows.select(MODES.names[:-1]).append_column(
                    "mode_id", pa.array(ids).take(pa.array(modes, mask=modes < 0))
                )
