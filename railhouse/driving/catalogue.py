"""A registered model: for each section and stop pattern, a fitted method and the lasting ids of its modes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from railhouse.driving.loading import Group
from railhouse.driving.runs import NO_MODE
from railhouse.driving.tasks import mode_task
from railhouse.learning.examples import Examples
from railhouse.learning.metrics import confusion
from railhouse.learning.model import Model
from railhouse.learning.persistence import nested, packed, unnested, unpacked, with_state
from railhouse.learning.task import Array, Estimator

_KEPT = ("section_id", "line_id", "from_m", "to_m", "stop_pattern", "method")
# Ends that come from where trains stop move a little as more do.
SAME_END_M, SAME_END_SHARE = 50, 0.02


class Catalogue:
    def __init__(self) -> None:
        self.entries_, self.issued_ = packed([]), packed({})
        self.parts_: dict[str, Array] = {}

    @classmethod
    def of(cls, model: Model) -> "Catalogue":
        return with_state(cls(), model.state)

    @cached_property
    def entries(self) -> list[dict[str, Any]]:
        return list(unpacked(self.entries_))

    def number_of(self, group: Group) -> int | None:
        slack = SAME_END_M + SAME_END_SHARE * abs(group["to_m"] - group["from_m"])
        fits = [
            number
            for number, entry in enumerate(self.entries)
            if all(entry[name] == group[name] for name in ("line_id", "stop_pattern"))
            and all(abs(entry[end] - group[end]) <= slack for end in ("from_m", "to_m"))
            and (entry["section_id"] == group["section_id"] or not group["is_given"])
        ]
        return fits[0] if fits else None

    def ids(self, group: Group) -> list[str]:
        return [] if (number := self.number_of(group)) is None else list(self.entries[number]["mode_ids"])

    def modes(self, group: Group, runs: Examples) -> Array:
        """Places in the group's `ids`."""
        if (number := self.number_of(group)) is None:
            return np.full(len(runs), NO_MODE)
        estimator = unnested(self.parts_, number, mode_task().rungs[self.entries[number]["method"]].make(0))
        modes = estimator.forecast(runs)
        # A cluster that got no run in training has no id.
        return np.where(modes < len(self.ids(group)), modes, NO_MODE)

    def fill(self, found: Sequence[tuple[Group, Estimator, Array, Array]], earlier: "Catalogue") -> None:
        """From each group, with its `method`, its estimator, its modes and the earlier catalogue's for its runs."""
        issued, entries = unpacked(earlier.issued_), []
        for group, _, modes, earlier_modes in found:
            old_ids, section = earlier.ids(group), group["section_id"]
            ids = {mode: old_ids[old] for mode, old in _heirs(modes, earlier_modes).items()}
            sizes = np.bincount(modes[modes != NO_MODE], minlength=1)
            for mode in np.argsort(-sizes, kind="stable").tolist():
                if mode not in ids:
                    issued[section] = issued.get(section, 0) + 1
                    ids[mode] = f"{section}-{issued[section]:02d}"
            entries.append({name: group[name] for name in _KEPT} | {"mode_ids": [ids[mode] for mode in sorted(ids)]})
        self.entries_, self.issued_, self.parts_ = packed(entries), packed(issued), nested([each[1] for each in found])


def _heirs(modes: Array, earlier: Array) -> dict[int, int]:
    """For each mode that continues an earlier one, which."""
    is_placed = (modes != NO_MODE) & (earlier != NO_MODE)
    shared = confusion(modes[is_placed], earlier[is_placed], max(modes.max(), earlier.max(), 0) + 1)
    pairs = zip(*linear_sum_assignment(shared, maximize=True), strict=True)
    return {int(mode): int(old) for mode, old in pairs if shared[mode, old] > shared[:, old].sum() / 4}
