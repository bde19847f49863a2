"""Today's forecasts for every passenger, with their reasons."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.model import Model
from railhouse.learning.reasons import main_themes, typical_values
from railhouse.learning.service import served_model
from railhouse.learning.warehouse import Warehouse
from railhouse.passengers.neighbours import neighbourhoods
from railhouse.passengers.service import PassengerService, source_of


def score(service: PassengerService) -> Any:
    kind, warehouse = type(service), service.warehouse
    if not (model := served_model(warehouse)):
        return warehouse.issued(kind.name, [], _schema(kind))
    typical = typical_values(service.today, kind.themes) if len(service.today) else {}

    def split(by: By) -> dict[str, Any]:
        examples = by(service.source.with_role("scoring"), "unit")
        return neighbourhoods(warehouse, examples) | {"examples": examples}

    work = partial(_scored, kind, service.task.horizon_days, model, typical)
    return warehouse.in_pieces(work, split, _schema(kind), kind.name, is_task=True)


def _schema(kind: type[PassengerService]) -> pa.Schema:
    return pa.schema(
        {key: pa.int64() if key == "passenger_key" else pa.string() for key in kind.keys}
        | {f"probability_{name}": pa.float64() for name in kind.classes}
        | dict.fromkeys(["choice", "first_theme", "second_theme", "model_id"], pa.string())
    )


def _scored(
    kind: type[PassengerService], horizon_days: int, model: Model, typical: dict[str, float], warehouse: Warehouse
) -> Iterator[pa.Table]:
    from railhouse.passengers.tasks import TASKS

    task, source = TASKS[kind.name](horizon_days), source_of(warehouse)
    estimator, needs_graph = model.estimator(task), task.methods[str(model.run.method)].needs_graph
    for examples, rows in source.batches(source.with_role("scoring"), needs_graph):
        forecasts = estimator.forecast(examples)
        chosen = forecasts[:, -1].astype(np.int64)
        explained = chosen if kind.explained is None else np.full_like(chosen, kind.explained)
        themes = main_themes(estimator, examples, forecasts, explained, kind.themes, typical)
        columns = [*rows.select(kind.keys).columns, *forecasts[:, :-1].T, pa.array(kind.classes).take(chosen), *themes]
        yield pa.table([*columns, pa.repeat(model.run.model_id, len(rows))], _schema(kind).names)
