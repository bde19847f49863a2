"""Runs from the warehouse, with their profiles."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from railhouse.driving.runs import IN_GPS, NO_LABEL, NO_MODE, NOT_IN_GPS
from railhouse.learning.examples import Examples
from railhouse.learning.task import Array
from railhouse.learning.warehouse import Warehouse

BATCH_RUNS = 8000
# A row of `int_run_groups`.
Group = Mapping[str, Any]


def groups_in(warehouse: Warehouse) -> list[Group]:
    return sorted(
        warehouse.rows("groups"), key=lambda group: (group["section_id"], -group["runs"], group["stop_pattern"])
    )


def sample(warehouse: Warehouse, group: Group, most_runs: int) -> Examples:
    """In a seeded order. Labelled runs take up to half of the places."""
    runs = _runs_of(warehouse, group)
    labelled = runs.filter(runs.label.notnull()).order_by("run_key").limit(most_runs // 2)
    others = runs.anti_join(labelled, "run_key").order_by("run_key")
    others = others.limit(most_runs - min(group["labelled_runs"], most_runs // 2))
    return _loaded(warehouse, group, labelled.union(others))[0]


def batches(warehouse: Warehouse, group: Group) -> Iterator[tuple[Examples, pa.Table]]:
    runs = _runs_of(warehouse, group)
    # On a cluster, this is one piece of the group.
    count = -(-warehouse.count(runs) // BATCH_RUNS)
    for number in range(count):
        yield _loaded(warehouse, group, runs.filter(runs.run_key % count == number))


def _runs_of(warehouse: Warehouse, group: Group) -> Any:
    runs = warehouse.table("runs")
    return runs.filter(runs.section_id == group["section_id"], runs.stop_pattern == group["stop_pattern"])


def _loaded(warehouse: Warehouse, group: Group, chosen: Any) -> tuple[Examples, pa.Table]:
    runs, profiles = warehouse.fetch(chosen).sort_by("run_key"), warehouse.table("profiles")
    profiles = profiles.filter(profiles.section_id == group["section_id"]).semi_join(chosen, "run_key")
    points, keys = (
        warehouse.fetch(profiles.select("run_key", "point", *IN_GPS, *NOT_IN_GPS)),
        runs["run_key"].to_numpy(),
    )
    places = np.searchsorted(keys, points["run_key"].to_numpy()), points["point"].to_numpy() - 1
    columns: dict[str, Array] = {
        name: np.full((len(runs), group["points"]), np.nan, np.float32) for name in IN_GPS + NOT_IN_GPS
    }
    for name, values in columns.items():
        values[places] = points[name].cast(pa.float32()).to_numpy()
    columns |= {
        "unit": keys,
        "cut_off_date": runs["run_on"].to_numpy(),
        "tonnage_t": runs["tonnage_t"].to_numpy(),
        "label": pc.dictionary_encode(runs["label"].combine_chunks()).indices.fill_null(NO_LABEL).to_numpy(),
        "earlier_mode": np.full(len(runs), NO_MODE),
        "is_old": np.zeros(len(runs), bool),
    }
    return Examples(columns), runs
