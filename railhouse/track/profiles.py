"""The paper's samples: one pass's smoothed signal energy over one site, metre by metre."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from railhouse.learning.examples import Examples, columns_of, pair_keys
from railhouse.learning.task import Array
from railhouse.learning.warehouse import Warehouse, groups_of

SITE_M = 250
LEGS_AT_ONCE = 50


class Passes:
    def __init__(self, warehouse: Warehouse) -> None:
        self._warehouse = warehouse
        self._known: dict[tuple[int, int, int], Array] = {}

    @cached_property
    def _legs(self) -> pa.Table:
        legs = self._warehouse.table("legs").select(
            "history_hash", "line_id", "direction", "passed_on", "started", "sensor_id", "from_m", "to_m"
        )
        return self._warehouse.fetch(legs.order_by("started", "sensor_id"))

    def over(self, line_id: str, direction: str, from_m: int) -> tuple[Array, Array]:
        """The legs that cover most of a site, in order of time, and their days."""
        covers = (pc.field("from_m") < from_m + 0.3 * SITE_M) & (pc.field("to_m") > from_m + 0.7 * SITE_M)
        own = self._legs.filter((pc.field("line_id") == line_id) & (pc.field("direction") == direction) & covers)
        return own["history_hash"].to_numpy(), own["passed_on"].to_numpy()

    def profiles(self, legs: Array, starts: Array, metres: int = SITE_M) -> Array:
        """As [samples, x y z, metres]. A missing metre takes its neighbours' energy, and a missing axis is 0."""
        wanted = [(leg, start, metres) for leg, start in zip(legs.tolist(), starts.tolist(), strict=True)]
        missing: dict[int, set[int]] = {}
        for leg, start, _ in set(wanted).difference(self._known):
            missing.setdefault(leg, set()).add(start)
        for first in range(0, len(missing), LEGS_AT_ONCE):
            energy = self._warehouse.table("energy").select(
                "history_hash", "chainage_m", *(f"smoothed_{axis}" for axis in "xyz")
            )
            own = energy.filter(energy.history_hash.isin(list(missing)[first : first + LEGS_AT_ONCE]))
            for leg, rows in groups_of(
                self._warehouse.fetch(own.order_by("history_hash", "chainage_m")), "history_hash"
            ):
                chainage, *axes = (np.nan_to_num(column.to_numpy()) for column in rows.columns[1:])
                for start in missing[leg]:
                    along = start + np.arange(metres)
                    self._known[leg, start, metres] = np.array(
                        [np.interp(along, chainage, axis) for axis in axes], np.float32
                    )
        return np.array([self._known.get(key, np.zeros((3, metres), np.float32)) for key in wanted]).reshape(
            -1, 3, metres
        )


@dataclass(frozen=True)
class SectionExamples(Examples):
    """Each is one type of work on one section. The columns `type` and `place` count in these lists."""

    work_types: list[str] = field(kw_only=True)
    # A line, a direction and a site's first metre.
    places: list[tuple[str, str, int]] = field(kw_only=True)
    passes: Passes = field(kw_only=True)

    @classmethod
    def of(cls, warehouse: Warehouse, rows: pa.Table) -> "SectionExamples":
        work_types = pc.unique(rows["work_type"]).sort()
        _, firsts, place = np.unique(rows["unit"].to_numpy(), return_index=True, return_inverse=True)
        places = [
            (row["line_id"], row["direction"], SITE_M * row["site"])
            for row in rows.select(["line_id", "direction", "site"]).take(firsts).to_pylist()
        ]
        columns = columns_of(rows) | {"type": pc.index_in(rows["work_type"], work_types).to_numpy(), "place": place}
        return cls(columns, work_types=work_types.to_pylist(), places=places, passes=Passes(warehouse))

    def latest_profiles(self) -> tuple[Array, Array, Array]:
        """Each example's sample, and each sample's place and profile: the site's last pass by the cut-off."""
        legs = np.zeros(len(self), np.int64)
        for place in np.unique(self.columns["place"]):
            rows, (own, days) = self.columns["place"] == place, self.passes.over(*self.places[place])
            legs[rows] = np.append(0, own)[np.searchsorted(days, self.cut_offs[rows], "right")]
        _, firsts, sample_of = np.unique(
            pair_keys(self.columns["place"], self.cut_offs), return_index=True, return_inverse=True
        )
        places = self.columns["place"][firsts]
        return sample_of, places, self.passes.profiles(legs[firsts], np.array([self.places[at][2] for at in places]))
