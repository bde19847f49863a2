"""Today's chance that each section needs each type of work."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from railhouse.learning.model import Model
from railhouse.learning.service import served_model
from railhouse.track.service import NeedService

SCORES = pa.schema(
    {"line_id": pa.string(), "direction": pa.string(), "section": pa.int32(), "work_type": pa.string()}
    | {"probability": pa.float64(), "model_id": pa.string()}
)


def score(service: NeedService) -> Any:
    model = served_model(service.warehouse)
    return service.warehouse.issued(service.name, _scored(service, model) if model else [], SCORES)


def _scored(service: NeedService, model: Model) -> Iterator[pa.Table]:
    estimator = model.estimator(service.task)
    for examples, rows in service.source.batches(service.source.with_role("scoring"), with_graph=False):
        chance = estimator.forecast(examples)[:, 1]
        columns = [*rows.select(service.keys).columns, chance, pa.repeat(model.run.model_id, len(rows))]
        yield pa.table(columns, SCORES.names).filter(~np.isnan(chance))
