"""What the dbt Python model calls to refine the legs that are new, a line at a time."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.warehouse import Warehouse, along_with, groups_of

if TYPE_CHECKING:
    from railhouse.track.legs import Leg, Profile

Row = dict[str, Any]

# Track changes, so the reference is half the founders and half the latest legs of earlier months.
RECENT_LEGS = 16
SECONDS_AT_ONCE = 20_000
_LISTS = {"seconds": pa.int64(), "starts_m": pa.float64(), "velocities": pa.float64()}
_ALIGNED = pa.schema(
    {"history_hash": pa.int64(), "lag_seconds": pa.float64(), "correlation": pa.float64(), "is_refined": pa.bool_()}
    | {name: pa.list_(kind) for name, kind in _LISTS.items()}
)


def aligned_legs(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        legs = by(warehouse.table("legs").semi_join(warehouse.not_yet_built("legs"), "line_id"), "line_id")
        tables = {"legs": legs, "slices": along_with(warehouse.table("slices"), legs, "history_hash", "samples_hash")}
        return tables | (
            {"built": along_with(warehouse.table("built"), legs, "history_hash")} if warehouse.has("built") else {}
        )

    return warehouse.in_pieces(_aligned, split, _ALIGNED, "aligned_legs")


def _aligned(warehouse: Warehouse) -> Iterator[pa.Table]:
    if warehouse.is_empty("legs"):
        return
    new, legs = warehouse.not_yet_built("legs"), warehouse.table("legs")
    pending = set(warehouse.fetch(new.select("history_hash"))["history_hash"].to_pylist())
    affected = legs.semi_join(new, "line_id").drop("chainage")
    rows = warehouse.fetch(affected.order_by("line_id", "started", "pass_id", "sensor_id")).to_pylist()
    for _, group in groupby(rows, lambda row: row["line_id"]):
        for results in _Line(warehouse, list(group), pending).align():
            yield pa.Table.from_pylist(results, _ALIGNED)


def _as_stored(leg: "Leg", result: Row) -> "Profile":
    """So that it is the same, whichever build aligned the leg."""
    leg.seconds, leg.chainage = (np.array(result[name], float) for name in ("seconds", "starts_m"))
    return leg.profile()


class _Line:
    def __init__(self, warehouse: Warehouse, rows: list[Row], pending: set[int]) -> None:
        self._warehouse, self._rows, self._pending = warehouse, rows, pending
        self._ends = min(row["from_m"] for row in rows), max(row["to_m"] for row in rows)
        self._results: dict[int, Row] = {}

    def align(self) -> Iterator[list[Row]]:
        from railhouse.track.founding import found_reference, meet

        founders, others = ([row for row in self._rows if row["is_founder"] == side] for side in (True, False))
        if founders and founders[0]["history_hash"] in self._pending:
            legs = list(self._legs(founders))
            up, down = ([leg for leg in legs if leg.direction == sign] for sign in (1, -1))
            for own in filter(None, (up, down)):
                found_reference(own, *self._ends)
            meet(up, down, *self._ends)
            yield [self._result(row, leg) for row, leg in zip(founders, legs, strict=True)]
        for direction in ("up", "down"):
            yield from self._follow(
                *([row for row in rows if row["direction"] == direction] for rows in (founders, others))
            )

    def _follow(self, founders: list[Row], others: list[Row]) -> Iterator[list[Row]]:
        from railhouse.track.refining import Reference, align

        new = [row for row in others if row["history_hash"] in self._pending]
        first = Reference(*self._ends)
        for _, profile in self._profiles(founders if new else [], {}):
            first.add(profile, 0.3)
        # One month's latest legs are the next one's reference, so their profiles are kept and not read again.
        recent: dict[int, Profile] = {}
        for period, group in groupby(new, lambda row: row["period"]):
            reference, rows, results = first.copy(), list(group), []
            recent = dict(self._profiles([row for row in others if row["period"] < period][-RECENT_LEGS:], recent))
            for profile in recent.values():
                reference.add(profile)
            for row, leg in zip(rows, self._legs(rows), strict=True):
                align(leg, reference)
                results.append(self._result(row, leg))
                if leg.is_recognised and len(rows) - len(results) < RECENT_LEGS:
                    recent[row["history_hash"]] = _as_stored(leg, results[-1])
            yield results

    def _result(self, row: Row, leg: "Leg") -> Row:
        seconds = np.arange(np.floor(leg.seconds[0]), np.ceil(leg.seconds[-1]) + 1)
        chainage = np.interp(seconds, leg.seconds, leg.chainage).round(3)
        # The first and last seconds are only partly covered.
        result: Row = {
            "seconds": seconds[1:-2].astype(np.int64),
            "starts_m": chainage[1:-2],
            "velocities": np.diff(chainage)[1:-1],
        }
        result |= {"history_hash": row["history_hash"], "is_refined": leg.is_recognised}
        result |= {"lag_seconds": round(leg.lag, 3), "correlation": round(leg.correlation, 4) or None}
        self._results[row["history_hash"]] = result
        return result

    def _profiles(self, rows: Sequence[Row], known: dict[int, "Profile"]) -> Iterator[tuple[int, "Profile"]]:
        """Of those of these legs that were recognised."""
        if earlier := [row["history_hash"] for row in rows if row["history_hash"] not in self._results]:
            built = self._warehouse.table("built")
            stored = self._warehouse.fetch(built.filter(built.history_hash.isin(earlier))).to_pylist()
            self._results |= {result["history_hash"]: result for result in stored}
        refined = [row for row in rows if self._results[row["history_hash"]]["is_refined"]]
        read = self._legs([row for row in refined if row["history_hash"] not in known])
        for key in (row["history_hash"] for row in refined):
            yield key, known[key] if key in known else _as_stored(next(read), self._results[key])

    def _legs(self, rows: Sequence[Row]) -> Iterator["Leg"]:
        from railhouse.track.legs import LONGEST_LAG_SECONDS, Leg

        legs, slices = self._warehouse.table("legs"), self._warehouse.table("slices")
        batch_of = np.cumsum([(row["to_m"] - row["from_m"]) / 20 for row in rows]) // SECONDS_AT_ONCE
        for _, group in groupby(zip(batch_of, rows, strict=True), lambda pair: pair[0]):
            batch = [row for _, row in group]
            paths = self._warehouse.fetch(
                legs.filter(legs.leg_key.isin([row["leg_key"] for row in batch])).select("leg_key", "chainage")
            )
            chainages = dict(zip(paths["leg_key"].to_pylist(), paths["chainage"], strict=True))
            own = slices.filter(slices.history_hash.isin(list({row["samples_hash"] for row in batch})))
            energy = (own.energy_z > 1e-10).ifelse(
                own.energy_z, (own.energy_y > 1e-10).ifelse(own.energy_y, own.energy_x)
            )
            table = self._warehouse.fetch(
                own.select(
                    "history_hash", "sensor_id", "pull", time=own.second + own.fraction.cast("float64"), energy=energy
                ).order_by("history_hash", "sensor_id", "time")
            )
            sensors = {
                (key, sensor): part
                for key, whole in groups_of(table, "history_hash")
                for sensor, part in groups_of(whole, "sensor_id")
            }
            for row in batch:
                chainage, part = (
                    chainages[row["leg_key"]].values.to_numpy(),
                    sensors[row["samples_hash"], row["sensor_id"]],
                )
                seconds = row["started"] + row["clock_offset_seconds"] + np.arange(len(chainage))
                times = part["time"].to_numpy()
                near = slice(
                    *np.searchsorted(times, seconds[[0, -1]] + [-2 * LONGEST_LAG_SECONDS, 2 * LONGEST_LAG_SECONDS])
                )
                columns = (np.nan_to_num(part["energy"].to_numpy()[near]), part["pull"].to_numpy()[near])
                yield Leg(
                    f"{row['vehicle_id']}/{row['sensor_id']}",
                    row["scatter_m"],
                    seconds,
                    chainage,
                    times[near],
                    *columns,
                )
