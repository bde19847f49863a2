"""What methods can ask of the warehouse about some trains on some days."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.equipment.windows import REACH_DAYS, VIEWS, Measure, furthest, views_of
from railhouse.learning.examples import Examples, columns_of, pair_keys
from railhouse.learning.task import Array
from railhouse.learning.warehouse import Warehouse

STATISTICS = ("mean", "spread", "lowest", "highest")
# A numeric signal with more distinct values is a quantity, and not a state.
MOST_CODES = 12
SIGNAL_DAYS_AT_ONCE = 1_000_000


class Fleet:
    """Its train-days are sorted by train, then day. Nothing is fetched until it is asked for."""

    def __init__(self, warehouse: Warehouse, trains: pa.Array, train_of: Array, days: Array) -> None:
        self._warehouse, self.trains, self.train_of, self.days = warehouse, trains, train_of, days
        self._known: dict[Measure, Array] = {}
        # Every fold of a fit asks again.
        self.measures = cache(self._measures)

    @cached_property
    def signals(self) -> dict[str, dict[str, Any]]:
        return {
            row["signal_key"]: row for row in sorted(self._warehouse.rows("signals"), key=lambda row: row["signal_key"])
        }

    def name_of(self, signal_key: str) -> str:
        return str(self.signals.get(signal_key, {}).get("column_name", "a withdrawn signal"))

    def varying_signals(self, last_day: np.datetime64) -> list[str]:
        """One that never changes within a train, such as its number, could only tell trains apart."""
        days, codes = self._until("signal_days", last_day), self._until("code_days", last_day)
        keys = ["signal_key", "train_id", "cab"]
        numbers = days.group_by(keys).aggregate(varies=(days.highest.max() > days.lowest.min()))
        states = codes.group_by(keys).aggregate(varies=codes.code.nunique() > 1)
        either = numbers.union(states)
        varying = self._warehouse.fetch(either.filter(either.varies).select("signal_key").distinct())
        return sorted(varying["signal_key"].to_pylist())

    def _measures(self, last_day: np.datetime64) -> list[Measure]:
        codes = self._until("code_days", last_day)
        tallies = self._warehouse.fetch(codes.group_by("signal_key", "code").aggregate(days=codes.count()))
        tallies = tallies.sort_by([("days", "descending"), ("code", "ascending")])
        measures = []
        for key in self.varying_signals(last_day):
            seen, is_coded = tallies.filter(pc.field("signal_key") == key)["code"], self.signals[key]["is_coded"]
            # Many codes may be a quantity that is padded with zeros.
            statistics = STATISTICS[: 0 if is_coded else 1] if 0 < len(seen) <= MOST_CODES else STATISTICS
            measures += [Measure(key, statistic) for statistic in (*statistics, "gaps")]
            if is_coded or 1 < len(seen) <= MOST_CODES:
                measures += [Measure(key, "code", code) for code in seen[: 4 * MOST_CODES].to_pylist()]
        return measures

    def views(self, measures: Sequence[Measure]) -> list[Array]:
        """For each measure, [train-days, VIEWS]."""
        if missing := [measure for measure in dict.fromkeys(measures) if measure not in self._known]:
            found = np.full((len(missing), len(self.days), len(VIEWS)), np.nan, np.float32)
            span = int(np.ptp(self.days).astype(int)) + REACH_DAYS
            step = max(1, SIGNAL_DAYS_AT_ONCE // (2 * span * len({measure.signal_key for measure in missing})))
            for first in range(0, len(self.trains), step):
                self._fill(found, missing, range(first, min(first + step, len(self.trains))))
            self._known |= zip(missing, found, strict=True)
        return [self._known[measure] for measure in measures]

    def _fill(self, found: Array, measures: list[Measure], trains: range) -> None:
        first_day = self.days.min() - REACH_DAYS
        keys = sorted({measure.signal_key for measure in measures})
        statistics, codes = (self._days_of(name, keys, trains, first_day) for name in ("signal_days", "code_days"))
        cabs = pc.unique(statistics["cab_id"])
        shape = (len(cabs), int((self.days.max() - first_day).astype(int)) + 1)

        def laid_out(rows: pa.Table, names: pa.Array, known: list[str], column: str) -> Array:
            """As [cabs, days, known names]. A last, spare column takes all other names."""
            block = np.full((*shape, len(known) + 1), np.nan, np.float32)
            place = pc.index_in(names, pa.array(known, pa.string())).fill_null(len(known)).to_numpy()
            day = (rows["recorded_date"].to_numpy() - first_day).astype(int)
            block[pc.index_in(rows["cab_id"], cabs).to_numpy(), day, place] = rows[column].to_numpy()
            return block

        by_key = {
            name: laid_out(statistics, statistics["signal_key"], keys, name)
            for name in (*STATISTICS, "records", "readings")
        }
        code_names = [measure.signal_key + measure.code for measure in measures if measure.statistic == "code"]
        counts = laid_out(
            codes, pc.binary_join_element_wise(codes["signal_key"], codes["code"], ""), code_names, "records"
        )
        daily, code_places = np.empty((*shape, len(measures)), np.float32), iter(range(len(code_names)))
        by_key["gaps"] = 1 - by_key["readings"] / by_key["records"]
        key_places = np.searchsorted(keys, [measure.signal_key for measure in measures])
        for index, (measure, at) in enumerate(zip(measures, key_places, strict=True)):
            if measure.statistic == "code":
                daily[..., index] = np.nan_to_num(counts[..., next(code_places)]) / by_key["records"][..., at]
            else:
                daily[..., index] = by_key[measure.statistic][..., at]

        is_rate = np.array([measure.is_rate for measure in measures])
        train_of_cab = pc.index_in(statistics["train_id"], self.trains).to_numpy()[
            pc.index_in(cabs, statistics["cab_id"].combine_chunks()).to_numpy()
        ]
        for train in np.unique(train_of_cab):
            rows = slice(*np.searchsorted(self.train_of, [train, train + 1]))
            days = (self.days[rows] - first_day).astype(int)
            own = [
                views_of(daily[cab], by_key["records"][cab][:, key_places], is_rate, days)
                for cab in np.flatnonzero(train_of_cab == train)
            ]
            found[:, rows] = furthest(np.array(own)).transpose(1, 0, 2)

    def _days_of(self, name: str, keys: list[str], trains: range, first_day: np.datetime64) -> pa.Table:
        table = self._until(name, self.days.max(), self.trains[trains.start : trains.stop])
        table = table.filter(table.recorded_date >= first_day.item(), table.signal_key.isin(keys))
        return self._warehouse.fetch(table.mutate(cab_id=table.train_id + "\n" + table.cab).order_by("cab_id"))

    @cached_property
    def records(self) -> pa.Table:
        """The sampled records of these trains on these days and in the week before, with their `train`."""
        table = self._until("records", self.days.max())
        rows = self._warehouse.fetch(table.filter(table.recorded_date >= (self.days.min() - 6).item()))
        return rows.append_column("train", pc.index_in(rows["train_id"], self.trains)).sort_by("record_id")

    def _until(self, name: str, last_day: np.datetime64, trains: pa.Array | None = None) -> Any:
        table = self._warehouse.table(name)
        wanted = (self.trains if trains is None else trains).to_pylist()
        return table.filter(table.recorded_date <= last_day.item(), table.train_id.isin(wanted))


@dataclass(frozen=True)
class FleetExamples(Examples):
    """Each is one fault type on one of the fleet's train-days."""

    fleet: Fleet = field(kw_only=True)
    fault_types: Sequence[str] = field(kw_only=True)

    @classmethod
    def of(cls, warehouse: Warehouse, rows: pa.Table) -> "FleetExamples":
        trains, fault_types = (pc.unique(rows[name]).sort() for name in ("train_id", "fault_type"))
        train = pc.index_in(rows["train_id"], trains).to_numpy().astype(np.int64)
        days = rows["cut_off_date"].to_numpy()
        _, firsts, train_day = np.unique(pair_keys(train, days), return_index=True, return_inverse=True)
        columns = columns_of(rows) | {
            "train_day": train_day,
            "type": pc.index_in(rows["fault_type"], fault_types).to_numpy(),
        }
        return cls(
            columns, fleet=Fleet(warehouse, trains, train[firsts], days[firsts]), fault_types=fault_types.to_pylist()
        )

    @property
    def train_days(self) -> Array:
        return self.columns["train_day"]

    def folds(self, count: int) -> NDArray[np.int64]:
        """A small fleet is cut into periods as well, so that no fold is empty."""
        if len(np.unique(self.units)) >= 2 * count:
            return super().folds(count)
        day = np.unique(self.cut_offs, return_inverse=True)[1]
        return np.asarray((super().folds(count) + count * day // (day.max() + 1)) % count)

    def by_type(self) -> dict[str, Array]:
        """The rows of each fault type that has any."""
        types = self.columns["type"]
        return {self.fault_types[index]: np.flatnonzero(types == index) for index in np.unique(types)}
