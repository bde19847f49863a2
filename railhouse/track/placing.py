"""What the dbt Python models call to put sections, named points and passes on their lines."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.task import Array
from railhouse.learning.warehouse import Warehouse, along_with, groups_of
from railhouse.track.lines import Line, degrees_of, in_space

PLACE_REACH_M = 100
FIXES_AT_ONCE = 2_000_000
_MARKS = pa.schema(
    {"line_id": pa.string(), "section": pa.int32()}
    | dict.fromkeys(["from_m", "to_m", "from_latitude", "from_longitude", "to_latitude", "to_longitude"], pa.float64())
)
_PLACES = pa.schema({"name": pa.string(), "line_id": pa.string(), "chainage_m": pa.float64()})
_STRETCHES = pa.schema(
    dict.fromkeys(["pass_id", "reason", "line_id", "direction"], pa.string())
    | dict.fromkeys(["stretch_number", "fixes", "wild_fixes", "bridged_seconds"], pa.int32())
    | dict.fromkeys(["started", "ended", "from_m", "to_m", "scatter_m", "icp_shift_m"], pa.float64())
    | {"chainage": pa.list_(pa.float64()), "history_hash": pa.int64()}
)


def lines_of(warehouse: Warehouse) -> list[Line]:
    """Longest first."""
    if warehouse.is_empty("points"):
        return []
    points = warehouse.fetch(warehouse.table("points").order_by("line_id", "place"))
    lines = (
        Line.through(line_id, *(own[name].to_numpy() for name in ("latitude", "longitude", "chainage_m")))
        for line_id, own in groups_of(points, "line_id")
    )
    return sorted(filter(None, lines), key=lambda line: -np.ptp(line.chainage))


def line_marks(warehouse: Warehouse) -> pa.Table:
    length, tables = warehouse.row("settings")["section_m"], [_MARKS.empty_table()]
    for line in lines_of(warehouse):
        sections = np.arange(np.floor(line.chainage[0] / length), np.ceil(line.chainage[-1] / length))
        ends = [(length * (sections + side)).clip(*line.chainage[[0, -1]]) for side in (0, 1)]
        places = [degrees for end in ends for degrees in degrees_of(line.at(end))]
        tables.append(
            pa.table([pa.repeat(line.line_id, len(sections)), sections.astype(np.int32), *ends, *places], schema=_MARKS)
        )
    return pa.concat_tables(tables)


def placed_points(warehouse: Warehouse) -> pa.Table:
    places = warehouse.rows("places")
    placed = {
        (place["name"], place["line_id"]): place["chainage_m"]
        for place in places
        if place["line_id"] and place["chainage_m"] is not None
    }
    located = [place for place in places if None not in (place["latitude"], place["longitude"])]
    for line in lines_of(warehouse) if located else ():
        found = line.project(
            in_space(*(np.array([place[name] for place in located]) for name in ("latitude", "longitude")))
        )
        for place, chainage, distance in zip(located, found.chainage, found.distance, strict=True):
            if distance < PLACE_REACH_M and place["line_id"] in ("", line.line_id):
                placed.setdefault((place["name"], line.line_id), float(chainage))
    return pa.Table.from_pylist(
        [dict(zip(_PLACES.names, (*key, value), strict=True)) for key, value in placed.items()], _PLACES
    )


def matched_stretches(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        passes = by(warehouse.not_yet_built("passes"), "pass_id")
        theirs = {name: along_with(warehouse.table(name), passes, "pass_id") for name in ("files", "fixes")}
        return theirs | {"passes": passes, "points": warehouse.table("points")}

    return warehouse.in_pieces(_matched, split, _STRETCHES, "matched_stretches")


def _matched(warehouse: Warehouse) -> Iterator[pa.Table]:
    if warehouse.is_empty("passes") or not len(passes := warehouse.fetch(warehouse.not_yet_built("passes"))):
        return
    from railhouse.track.matching import Fixes, match

    lines, hashes = (
        lines_of(warehouse),
        dict(zip(*(passes[name].to_pylist() for name in ("pass_id", "history_hash")), strict=True)),
    )
    files, fixes = warehouse.table("files"), warehouse.table("fixes")
    batch_of = passes["fixes"].to_numpy().cumsum() // FIXES_AT_ONCE
    for batch in np.unique(batch_of):
        wanted = passes["pass_id"].filter(batch_of == batch).to_pylist()
        own = fixes.semi_join(files.filter(files.pass_id.isin(wanted)), "file_number")
        rows = warehouse.fetch(
            own.filter(own.pass_id.isin(wanted)).order_by("pass_id", "recorded_at_utc", "file_number", "row_number")
        )
        found = []
        for pass_id, table in groups_of(rows, "pass_id"):
            found += [
                asdict(stretch)
                | _extent(stretch.chainage)
                | {"pass_id": pass_id, "stretch_number": number, "history_hash": hashes[pass_id]}
                for number, stretch in enumerate(match(Fixes.of(table), lines), start=1)
            ]
        yield pa.Table.from_pylist(found, _STRETCHES)


def _extent(chainage: Array) -> dict[str, object]:
    if not len(chainage):
        return {}
    return {
        "from_m": chainage.min(),
        "to_m": chainage.max(),
        "direction": "up" if chainage[-1] > chainage[0] else "down",
    }
