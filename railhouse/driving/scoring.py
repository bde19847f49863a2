"""Each run's mode."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from railhouse.driving.loading import batches, groups_in
from railhouse.learning.engine import By
from railhouse.learning.model import Model
from railhouse.learning.service import served_model
from railhouse.learning.warehouse import Warehouse

MODES = pa.schema(
    {"run_key": pa.int64(), "vehicle_id": pa.string(), "section_id": pa.string(), "started_at_utc": pa.timestamp("us")}
    | {"mode_id": pa.string()}
)


def score(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        whole = {"groups": warehouse.table("groups")}
        return whole | {name: by(warehouse.table(name), "run_key") for name in ("runs", "profiles")}

    if not (model := served_model(warehouse)):
        return warehouse.issued("mode", [], MODES)
    return warehouse.in_pieces(partial(_assigned, model), split, MODES, "mode", is_task=True)


def _assigned(model: Model, warehouse: Warehouse) -> Iterator[pa.Table]:
    """Only the runs of sections that the model knows."""
    from railhouse.driving.catalogue import Catalogue

    catalogue = Catalogue.of(model)
    for group in groups_in(warehouse):
        if ids := catalogue.ids(group):
            for runs, rows in batches(warehouse, group):
                modes = catalogue.modes(group, runs)
                yield rows.select(MODES.names[:-1]).append_column(
                    "mode_id", pa.array(ids).take(pa.array(modes, mask=modes < 0))
                )
