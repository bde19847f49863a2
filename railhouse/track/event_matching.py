"""What the dbt Python model calls to put recorders' events on their lines, where they have only coordinates."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.warehouse import Warehouse, along_with, groups_of
from railhouse.track.lines import Line
from railhouse.track.placing import FIXES_AT_ONCE, lines_of

_MATCHED = pa.schema(
    dict.fromkeys(["history_hash", "file_number", "row_number"], pa.int64())
    | {"line_id": pa.string(), "chainage_m": pa.float64(), "speed_mps": pa.float64()}
)


def matched_events(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        spells = by(warehouse.not_yet_built("spells"), "vehicle_id")
        return {
            "spells": spells,
            "fixes": along_with(warehouse.table("fixes"), spells, "vehicle_id"),
            "points": warehouse.table("points"),
        }

    return warehouse.in_pieces(_matched, split, _MATCHED, "matched_events")


def _matched(warehouse: Warehouse) -> Iterator[pa.Table]:
    if warehouse.is_empty("spells"):
        return
    lines, spells = lines_of(warehouse), warehouse.not_yet_built("spells")
    count = -(-sum(warehouse.fetch(spells)["fixes"].to_pylist()) // FIXES_AT_ONCE)
    for batch in range(count):
        own = warehouse.table("fixes").join(
            spells.filter(spells.history_hash % count == batch), ["vehicle_id", "spell"]
        )
        rows = warehouse.fetch(own.order_by("history_hash", "recorded_at_utc", "file_number", "row_number"))
        if len(rows):
            yield pa.concat_tables(_placed(spell, lines) for _, spell in groups_of(rows, "history_hash"))


def _placed(spell: pa.Table, lines: Sequence[Line]) -> pa.Table:
    from railhouse.track.matching import Fixes, match, seconds_of

    seconds = seconds_of(spell)
    line_ids, (chainage, speed) = np.full(len(spell), None), np.full((2, len(spell)), np.nan)
    for stretch in match(Fixes.of(spell), lines):
        if not stretch.reason:
            own, ticks = (
                (seconds >= stretch.started) & (seconds < stretch.ended + 1),
                stretch.started + np.arange(len(stretch.chainage)),
            )
            line_ids[own], chainage[own] = stretch.line_id, np.interp(seconds[own], ticks, stretch.chainage)
            speed[own] = np.interp(seconds[own], ticks, np.abs(np.gradient(stretch.chainage)))
    placed = [pa.array(line_ids, pa.string()), *(pa.array(values, from_pandas=True) for values in (chainage, speed))]
    return pa.table([*spell.select(_MATCHED.names[:3]).columns, *placed], _MATCHED.names)
