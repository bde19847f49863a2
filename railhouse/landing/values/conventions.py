"""Deciding day/month order and the decimal mark from a whole column."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass
class Evidence:
    """What one column shows of a convention, with the first line that shows it."""

    # Lines that can be read by only these conventions.
    allowed: dict[frozenset[str], int] = field(default_factory=dict)
    # A line that can be read by several, with different results.
    ambiguous_line: int | None = None
    has_commas: bool = False

    def observe(self, readings: Mapping[str, NDArray[np.float64]], line_numbers: NDArray[np.int64]) -> None:
        """Take some lines' values under each convention, NaN where it cannot read them."""
        values = np.array(list(readings.values()))
        bits = 1 << np.arange(len(readings))
        patterns, firsts = np.unique(bits @ ~np.isnan(values), return_index=True)
        for pattern, first in zip(patterns, firsts, strict=True):
            if pattern:
                conventions = frozenset(name for name, bit in zip(readings, bits, strict=True) if pattern & bit)
                self.add(Evidence({conventions: int(line_numbers[first])}))
        differs = np.fmax.reduce(values) > np.fmin.reduce(values)
        if differs.any():
            self.add(Evidence(ambiguous_line=int(line_numbers[differs.argmax()])))

    def add(self, later: "Evidence") -> None:
        self.allowed = later.allowed | self.allowed
        self.ambiguous_line = self.ambiguous_line or later.ambiguous_line
        self.has_commas |= later.has_commas

    def candidates(self, conventions: frozenset[str]) -> frozenset[str]:
        return conventions.intersection(*self.allowed)

    def conflicting_lines(self) -> list[int]:
        return sorted(self.allowed[conventions] for conventions in sorted(self.allowed, key=len)[:2])


def decide(column: Evidence, siblings: list[Evidence], conventions: frozenset[str]) -> frozenset[str]:
    """The conventions left for a column. Where it leaves several, the file's other columns may choose."""
    own = column.candidates(conventions)
    if len(own) > 1:
        return own.intersection(*(sibling.candidates(conventions) for sibling in siblings)) or own
    return own
