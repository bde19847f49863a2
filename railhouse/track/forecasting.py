"""What the dbt Python models call for needs. Nothing heavy is imported until there is something to learn."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from railhouse.learning.example_source import ExampleSource
from railhouse.learning.model import Model
from railhouse.learning.registry import Issue, Registry
from railhouse.learning.request import Request
from railhouse.learning.warehouse import Warehouse, issue_row
from railhouse.settings import load_settings
from railhouse.track.profiles import SectionExamples
from railhouse.workspace import Workspace

if TYPE_CHECKING:
    from railhouse.learning.service import Service

TASK = "need"
KEYS = {"line_id": pa.string(), "direction": pa.string(), "section": pa.int32(), "work_type": pa.string()}
SCORES = pa.schema(KEYS | {"probability": pa.float64(), "model_id": pa.string()})


def maintain(warehouse: Warehouse) -> pa.Table:
    """Train or compare if that is due or asked for, and say which model serves."""
    request, (plan,) = Request.current(), warehouse.rows("plan")
    if warehouse.is_empty("examples"):
        return issue_row(Issue.without_model(TASK, plan, "no section has a recent pass"))
    service = _service(warehouse)
    if request.asks("compare", "track"):
        from railhouse.track.comparing import compare

        compare(service)
    return issue_row(service.issue(request.asks("train", "track"), None))


def score(warehouse: Warehouse) -> Any:
    (served,) = warehouse.rows("served")
    batches = _scored(_service(warehouse), served["model_id"]) if served["model_id"] else iter(())
    return warehouse.through_file(batches, SCORES, Workspace.find().scores(TASK))


def _scored(service: "Service", model_id: str) -> Iterator[pa.Table]:
    estimator = Model.named(model_id).estimator(service.task)
    for examples, rows in service.source.batches(service.source.with_role("scoring"), with_graph=False):
        chance = estimator.forecast(examples)[:, 1]
        scores = pa.table([*rows.select(list(KEYS)).columns, chance, pa.repeat(model_id, len(rows))], SCORES.names)
        yield scores.filter(~np.isnan(chance))


def _service(warehouse: Warehouse) -> "Service":
    from railhouse.learning.service import Service
    from railhouse.learning.training import Circumstances
    from railhouse.track.tasks import need_task

    workspace, (plan,) = Workspace.find(), warehouse.rows("plan")
    settings = load_settings(workspace)
    return Service(
        task=need_task(settings.track.need_horizon_days),
        source=ExampleSource(warehouse, "examples", examples_of=SectionExamples.of),
        registry=Registry(workspace),
        given=Circumstances.of(settings, settings.track, TASK, plan),
        most_rows=settings.learning.most_examples,
        keys=list(KEYS),
    )
