"""Geometry surveys: their 3-25 m band, and laying one over another."""

import numpy as np
from scipy.signal import butter, sosfiltfilt

from railhouse.learning.task import Array
from railhouse.track.warping import warp

STEP_M, REACH_M = 0.25, 60
SHORTEST_WAVE_M, LONGEST_WAVE_M = 3, 25
# A survey that skips further than this is in two pieces.
WIDEST_STEP_M = 1.5
# The warp's blocks are then 25 m long.
COARSE = 4
ALIKE = 0.5


def short_waves(grid: Array, chainage: Array, values: Array) -> Array:
    """The band on a regular grid, by a fourth-order Butterworth filter run both ways. NaN where it was not measured."""
    band, is_known = np.full(len(grid), np.nan), ~np.isnan(values)
    sections = butter(4, [1 / LONGEST_WAVE_M, 1 / SHORTEST_WAVE_M], "bandpass", fs=1 / STEP_M, output="sos")
    breaks = np.flatnonzero(np.diff(chainage[is_known]) > WIDEST_STEP_M) + 1
    for at, piece in zip(np.split(chainage[is_known], breaks), np.split(values[is_known], breaks), strict=True):
        if len(at) and at[-1] - at[0] > 2 * LONGEST_WAVE_M:
            own = slice(*np.searchsorted(grid, [at[0] - STEP_M / 2, at[-1] + STEP_M / 2]))
            band[own] = sosfiltfilt(sections, np.interp(grid[own], at, piece), padlen=int(LONGEST_WAVE_M / STEP_M))
    return band


def displacement(grid: Array, band: Array, reference: Array) -> tuple[Array, float | None]:
    """What to add to each chainage to lay the band over the reference, and their correlation if it was recognised."""
    reference, shift = np.nan_to_num(reference), np.zeros(len(grid))
    for stride, reach in ((COARSE, REACH_M), (2, 4)):
        moved = np.interp(grid, grid + shift, np.nan_to_num(band))
        found = warp(moved[::stride], np.pad(reference[::stride], reach), reach)
        if found.correlation < ALIKE:
            return np.zeros(len(grid)), None
        shift += np.interp(grid + shift, grid[0] + STEP_M * stride * found.at, STEP_M * stride * found.shift)
    moved = np.interp(grid, grid + shift, band, left=np.nan, right=np.nan)
    has_both = ~np.isnan(moved) & (reference != 0)
    return shift, float(np.corrcoef(moved[has_both], reference[has_both])[0, 1])
