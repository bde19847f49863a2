"""What the dbt Python models call for each section's corrected condition, and the steps in it."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from railhouse.learning.engine import By
from railhouse.learning.warehouse import Warehouse

if TYPE_CHECKING:
    from railhouse.track.correction import SpeedAndVehicle

AXES = ("level_z", "level_y")
LINE = ["line_id", "direction"]
# The standard that levels are corrected to is taken from these first days, so that it does not move.
FIRST_DAYS = 90
MOST_PAIRS, SECTIONS_AT_ONCE = 400_000, 2000
_DAYS = pa.schema(
    dict.fromkeys(LINE, pa.string())
    | {"section": pa.int32(), "measured_on": pa.date32(), "readings": pa.int64()}
    | dict.fromkeys(["log_speed", *AXES], pa.float64())
)
_STEPS = pa.schema(
    dict.fromkeys([*LINE, "axis"], pa.string())
    | dict.fromkeys(["first_section", "last_section"], pa.int32())
    | dict.fromkeys(["last_before_date", "first_after_date"], pa.date32())
    | dict.fromkeys(["size", "certainty"], pa.float64())
)


def _parts(warehouse: Warehouse, name: str, order: list[str]) -> Iterator[pa.Table]:
    """One line and direction at a time, and a long one in pieces."""
    table = warehouse.table(name)
    piece = (table.section / SECTIONS_AT_ONCE).floor().name("piece")
    for part in warehouse.fetch(table.select(*LINE, piece).distinct()).to_pylist():
        own = table.filter(*(table[column] == part[column] for column in LINE), piece == part["piece"])
        yield warehouse.fetch(own.order_by(order))


def section_days(warehouse: Warehouse) -> Any:
    if warehouse.is_empty("readings"):
        return _DAYS.empty_table()
    readings = warehouse.table("readings")
    instruments = warehouse.fetch(readings.select("instrument").distinct())["instrument"].combine_chunks().sort()
    work = partial(_corrected, instruments, _fitted(warehouse, instruments))
    return warehouse.in_pieces(work, lambda by: {"readings": by(readings, "line_id")}, _DAYS, "section_days")


def _corrected(instruments: pa.Array, models: list["SpeedAndVehicle"], warehouse: Warehouse) -> Iterator[pa.Table]:
    from railhouse.track.correction import evened

    for rows in _parts(warehouse, "readings", ["section", "started", "instrument", "log_speed"]):
        speeds, sections, legs = (rows[name].to_numpy() for name in ("log_speed", "section", "history_hash"))
        own = pc.index_in(rows["instrument"], instruments).to_numpy()
        for axis, model in zip(AXES, models, strict=True):
            levels = evened(rows[axis].to_numpy() - model.effect(speeds, own), speeds, sections, legs)
            rows = rows.set_column(rows.column_names.index(axis), axis, pa.array(levels, from_pandas=True))
        means = [(name, "mean") for name in ("log_speed", *AXES)]
        days = rows.group_by([*LINE, "section", "passed_on"], use_threads=False).aggregate([([], "count_all"), *means])
        yield days.rename_columns(_DAYS.names)


def _fitted(warehouse: Warehouse, instruments: pa.Array) -> list["SpeedAndVehicle"]:
    import ibis

    from railhouse.track.correction import SpeedAndVehicle

    readings = warehouse.table("readings")
    (totals,) = warehouse.fetch(
        readings.aggregate(first=readings.passed_on.min(), rows=readings.count(), legs=readings.history_hash.nunique())
    ).to_pylist()
    early = readings.filter(readings.passed_on < totals["first"] + timedelta(FIRST_DAYS))
    speed = warehouse.fetch(early.aggregate(speed=early.log_speed.median()))["speed"][0].as_py()
    counts = warehouse.fetch(early.group_by("instrument").aggregate(rows=early.count()))
    usual = counts.sort_by([("rows", "descending"), ("instrument", "ascending")])["instrument"][0]

    sample = readings.filter(readings.section % -(-totals["rows"] // MOST_PAIRS) == 0)
    order, names = ["started", "instrument", "log_speed"], ("instrument", "log_speed", *AXES)
    in_time = ibis.window(group_by=[*LINE, "section"], order_by=order)
    pairs = sample.mutate(**{f"last_{name}": sample[name].lag().over(in_time) for name in names})
    rows = warehouse.fetch(pairs.filter(pairs.last_instrument.notnull()).order_by(*LINE, "section", *order))
    speeds = np.array([rows[name].to_numpy() for name in ("last_log_speed", "log_speed")])
    own = np.array([pc.index_in(rows[name], instruments).to_numpy() for name in ("last_instrument", "instrument")])
    return [
        SpeedAndVehicle(len(instruments), instruments.index(usual).as_py(), speed).fit(
            speeds, own, rows[axis].to_numpy() - rows[f"last_{axis}"].to_numpy(), totals["legs"]
        )
        for axis in AXES
    ]


def section_steps(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        return {"days": by(warehouse.table("days"), "line_id"), "settings": warehouse.table("settings")}

    return warehouse.in_pieces(_steps, split, _STEPS, "section_steps")


def _steps(warehouse: Warehouse) -> Iterator[pa.Table]:
    found = []
    smallest = np.log1p(warehouse.row("settings")["min_change"])
    for rows in () if warehouse.is_empty("days") else _parts(warehouse, "days", ["section"]):
        from railhouse.track.steps import find_steps

        days, day = np.unique(rows["measured_on"].to_numpy(), return_inverse=True)
        first, sections = rows["section"][0].as_py(), rows["section"].to_numpy()
        grids = np.full((3, len(days), sections[-1] - first + 1), np.nan)
        grids[:, day, sections - first] = [rows[name].to_numpy() for name in (*AXES, "log_speed")]
        for step in find_steps(days.astype(np.int64), grids[:2], grids[2], smallest):
            before = np.flatnonzero(~np.isnan(grids[step.axis, : step.day, step.first : step.last + 1]).all(axis=1))[-1]
            found.append(
                {column: rows[column][0].as_py() for column in LINE}
                | {"first_section": first + step.first, "last_section": first + step.last}
                | {"last_before_date": days[before].item(), "first_after_date": days[step.day].item()}
                | {"axis": ("vertical", "lateral")[step.axis], "size": step.size, "certainty": step.certainty}
            )
    yield pa.Table.from_pylist(found, _STEPS)
