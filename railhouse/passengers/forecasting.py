"""What the domain's dbt Python models call. Nothing heavy is imported until there is something to learn."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.example_source import ExampleSource
from railhouse.learning.model import Model
from railhouse.learning.registry import Issue, Registry
from railhouse.learning.request import Request
from railhouse.learning.task import Array
from railhouse.learning.warehouse import Warehouse, issue_row
from railhouse.passengers import features
from railhouse.passengers.neighbours import graph_of, neighbourhoods
from railhouse.settings import load_settings
from railhouse.workspace import Workspace

if TYPE_CHECKING:
    from railhouse.learning.service import Service

KEYS = {"group": ["passenger_key", "origin_city", "destination_city"], "lapse": ["passenger_key"]}
CLASSES = {"group": features.GROUPS, "lapse": ("stay", "lapse")}
THEMES = {"group": features.GROUP_THEMES, "lapse": features.LAPSE_THEMES}
WITHOUT_GRAPH = "The tickets show no shared orders or purchases for others, so it uses personal features alone."
THIN_TAIL = (
    "There are few tickets after {covered_to_date}, so it learned nothing from those days. "
    "If your exports end there, set as_of to that day."
)


def maintain(task: str, warehouse: Warehouse) -> pa.Table:
    """Train or compare if that is due or asked for, and say which model serves."""
    workspace, request, plan = Workspace.find(), Request.current(), _plan(task, warehouse)
    if warehouse.is_empty("examples"):
        return issue_row(Issue.without_model(task, plan, "there are no recent trips"))
    service = _service(task, warehouse, workspace)
    if request.asks("compare", "passengers"):
        from railhouse.passengers.comparing import compare

        compare(service, request)
    notes = [WITHOUT_GRAPH] if warehouse.is_empty("edges") else []
    if (plan["as_of_date"] - plan["covered_to_date"]).days > 7:
        notes.append(THIN_TAIL.format(**plan))
    return issue_row(service.issue(request.asks("train", "passengers"), " ".join(notes) or None))


def _plan(task: str, warehouse: Warehouse) -> dict[str, Any]:
    return next((plan for plan in warehouse.rows("plans") if plan["task"] == task), {})


def score(task: str, warehouse: Warehouse) -> Any:
    workspace = Workspace.find()
    keys = {key: pa.int64() if key == "passenger_key" else pa.string() for key in KEYS[task]}
    chances = {f"probability_{name}": pa.float64() for name in CLASSES[task]}
    schema = pa.schema(
        keys | chances | dict.fromkeys(["choice", "first_theme", "second_theme", "model_id"], pa.string())
    )
    (served,) = warehouse.rows("served")
    if not served["model_id"]:
        return warehouse.through_file(iter(()), schema, workspace.scores(task))
    from railhouse.learning.reasons import typical_values

    service = _service(task, warehouse, workspace)
    typical = typical_values(today, THEMES[task]) if len(today := service.today()) else {}

    def split(by: By) -> dict[str, Any]:
        examples = by(service.source.with_role("scoring"), "unit")
        return neighbourhoods(warehouse, examples) | {"examples": examples}

    work = partial(_scored, task, service.task.horizon_days, Model.named(served["model_id"]), typical, schema)
    return warehouse.in_pieces(work, split, schema, task, is_task=True)


def _scored(
    task: str, horizon_days: int, model: Model, typical: dict[str, Any], schema: pa.Schema, warehouse: Warehouse
) -> Iterator[pa.Table]:
    from railhouse.learning.reasons import main_themes
    from railhouse.passengers.tasks import group_task, lapse_task

    declared = {"group": group_task, "lapse": lapse_task}[task](horizon_days)
    estimator, model_id = model.estimator(declared), model.run.model_id
    source = ExampleSource(warehouse, "examples", partial(graph_of, warehouse))
    for examples, rows in source.batches(
        source.with_role("scoring"), declared.methods[str(model.run.method)].needs_graph
    ):
        forecasts = estimator.forecast(examples)
        chosen = forecasts[:, -1].astype(np.int64)
        explained = np.ones_like(chosen) if task == "lapse" else chosen
        themes = main_themes(estimator, examples, forecasts, explained, THEMES[task], typical)
        choices = pa.array(CLASSES[task]).take(chosen)
        yield pa.table(
            [*rows.select(KEYS[task]).columns, *forecasts[:, :-1].T, choices, *themes, pa.repeat(model_id, len(rows))],
            schema.names,
        )


def _forecasts_of(task: str, issued: pa.Table) -> Array:
    chances = [issued[f"probability_{name}"].to_numpy() for name in CLASSES[task]]
    return np.column_stack([*chances, [CLASSES[task].index(choice) for choice in issued["choice"].to_pylist()]])


def _service(task: str, warehouse: Warehouse, workspace: Workspace) -> "Service":
    from railhouse.learning.service import Service
    from railhouse.learning.training import Circumstances
    from railhouse.passengers.tasks import group_task, lapse_task

    settings = load_settings(workspace)
    plan = _plan(task, warehouse)
    return Service(
        task={"group": group_task, "lapse": lapse_task}[task](plan["horizon_days"]),
        source=ExampleSource(warehouse, "examples", partial(graph_of, warehouse)),
        registry=Registry(workspace),
        given=Circumstances.of(settings, settings.passengers, task, plan),
        most_rows=settings.learning.most_examples,
        keys=KEYS[task],
        forecasts_of=partial(_forecasts_of, task),
    )
