"""Taking speed and vehicle out of vibration levels. All levels and speeds are logarithms."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import ndimage, sparse

from railhouse.learning.task import Array

# What is expected before any reading is seen: RMS about proportional to speed, give or take these.
EXPONENT, EXPONENT_SD, BEND_SD, GAIN_SD, OWN_EXPONENT_SD, SECTION_EXPONENT_SD = 1.0, 1.0, 0.2, 1.0, 0.15, 0.5
NOISE = 0.12


@dataclass
class SpeedAndVehicle:
    """Learned from one reading of a section to the next, where wear is too slow to be mistaken for either."""

    instruments: int
    usual_instrument: int
    usual_speed: float

    def fit(self, speeds: Array, instruments: Array, steps: Array, legs: int) -> Self:
        """`speeds` and `instruments` have a row for the earlier readings and a row for the later ones."""
        is_known = ~np.isnan(steps)
        design = (self._design(speeds[1], instruments[1]) - self._design(speeds[0], instruments[0]))[is_known]
        targets = (steps - EXPONENT * (speeds[1] - speeds[0]))[is_known]
        prior = (
            np.repeat([EXPONENT_SD, BEND_SD, GAIN_SD, OWN_EXPONENT_SD], [1, 1, self.instruments, self.instruments])
            ** -2.0
        )
        # The readings of one pass share its load and weather, so a thousand of them are not a thousand trials.
        worth, self._effects = min(1, 20 * legs / max(1, len(targets))) / NOISE**2, np.zeros(len(prior))
        for number in range(4):
            weights = worth / (1 + (number > 0) * ((targets - design @ self._effects) / (3 * NOISE)) ** 2)
            weighted = design.T.multiply(weights)
            self._effects = np.linalg.solve((weighted @ design).toarray() + np.diag(prior), weighted @ targets)
        return self

    def effect(self, speeds: Array, instruments: Array) -> Array:
        usual = self._effects[2 + self.usual_instrument]
        return np.asarray(
            EXPONENT * (speeds - self.usual_speed) + self._design(speeds, instruments) @ self._effects - usual
        )

    def _design(self, speeds: Array, instruments: Array) -> sparse.csr_array:
        faster, ones = speeds - self.usual_speed, np.ones(len(speeds))
        columns = np.column_stack([0 * ones, ones, 2 + instruments, 2 + self.instruments + instruments]).astype(
            np.int64
        )
        values = np.column_stack([faster, faster**2, ones, faster])
        return sparse.csr_array(
            (values.ravel(), columns.ravel(), 4 * np.arange(len(speeds) + 1)), (len(speeds), 2 + 2 * self.instruments)
        )


def evened(levels: Array, speeds: Array, sections: Array, legs: Array) -> Array:
    """Takes out each section's own response to speed, and each pass's load. Rows go by section, then time."""
    known = np.flatnonzero(~np.isnan(levels))
    if not len(known):
        return levels
    values, speeds = levels[known], speeds[known]
    section, leg = (np.unique(each[known], return_inverse=True)[1] for each in (sections, legs))
    faster = speeds - (np.bincount(section, speeds) / np.bincount(section))[section]
    for _ in range(2):
        steps, speed_steps = np.diff(values).clip(-0.8, 0.8), np.diff(speeds) * (np.diff(section) == 0)
        sums = [np.bincount(section[1:], each * speed_steps, section.max() + 1) for each in (steps, speed_steps)]
        values = values - (sums[0] / (sums[1] + 2 * (NOISE / SECTION_EXPONENT_SD) ** 2))[section] * faster
        # A running median follows steps, so they are not taken for load.
        runs = pairwise([0, *np.cumsum(np.bincount(section))])
        around = np.concatenate([ndimage.median_filter(values[start:end], 9, mode="mirror") for start, end in runs])
        counts = np.bincount(leg)
        loads = np.asarray(ndimage.median(values - around, leg + 1, 1 + np.arange(len(counts))))
        values = values - (loads * counts / (counts + 5))[leg]
    result = levels.copy()
    result[known] = values
    return result
