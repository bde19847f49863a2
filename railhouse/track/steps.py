"""Lasting steps in the vibration of some neighbouring sections, told apart from wear, noise and speed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.ndimage import median_filter, uniform_filter1d

from railhouse.learning.task import Array

# Windows on either side of a step, each of at least so many days with readings and so many calendar days.
WINDOWS = ((4, 14), (10, 35))
WIDTHS = (1, 2, 4, 8)
FEWEST_READINGS, ROUNDS = 3, 3
# In standard errors. Tens of thousands of places and days are tried.
CERTAIN = 5.5
# How much of a difference in speed may survive its correction, and how fast wear may go, each day.
SPEED_DOUBT, WEAR_SD = 0.4, 0.003
NETWORK_SECTIONS = 20


@dataclass(frozen=True)
class Step:
    # The first day after it, and its sections, as places in the arrays given.
    day: int
    first: int
    last: int
    # Of the logarithm of RMS.
    size: float
    axis: int
    certainty: float


def find_steps(days: Array, levels: Array, speeds: Array, smallest: float) -> list[Step]:
    """`levels` are [axes, days, sections] and `speeds` [days, sections], as logarithms with NaN gaps."""
    if len(days) < 2 * FEWEST_READINGS:
        return []
    levels = np.array([_prepared(days, axis) for axis in levels])
    interval = np.median(np.diff(days))
    windows = [max(count, round(span / interval)) for count, span in WINDOWS]
    for axis in levels:
        _without_common_steps(axis, windows[0])
    steps: list[Step] = []
    is_known = np.zeros((2, *speeds.shape), bool)
    # A step hides others near it until it has been taken out.
    for _ in range(ROUNDS):
        found = list(_strongest(days, levels, speeds, windows, smallest, is_known.copy()))
        for step in found:
            sections = slice(max(0, step.first - 1), step.last + 2)
            for axis in levels:
                axis[step.day :, sections] -= np.nan_to_num(_jumps(axis[:, sections], windows[0])[0][step.day])
            is_known[:, max(0, step.day - 2) : step.day + 3, sections] = True
        steps += found
        if not found:
            break
    return steps


def _strongest(
    days: Array, levels: Array, speeds: Array, windows: list[int], smallest: float, is_taken: Array
) -> Iterator[Step]:
    candidates = [
        candidate
        for axis, width in product(range(len(levels)), WIDTHS)
        for candidate in _candidates(levels[axis], speeds, axis, width, windows, smallest)
    ]
    for certainty, day, first, width, window, axis, is_rise in sorted(candidates, reverse=True):
        if is_taken[is_rise, day, first : first + width].any():
            continue
        if step := _confirmed(days, levels[axis], day, slice(first, first + width), window, smallest):
            day, first, last, size = step
            # Opposite steps nearby are let be: a defect may be put right within weeks.
            near = slice(max(0, day - windows[-1]), day + windows[-1] + 1), slice(max(0, first - 1), last + 2)
            free = first + np.flatnonzero(~is_taken[is_rise, day, first : last + 1])
            if len(free) > (last - first) / 2 and abs(size) > 0.8 * smallest:
                yield Step(day, int(free[0]), int(free[-1]), size, axis, certainty)
            is_taken[is_rise][near] = True


def _prepared(days: Array, levels: Array) -> Array:
    """Each section about zero, without its usual wear and with single wild readings reined in."""
    levels = levels.copy()
    for column in levels.T:
        if len(known := np.flatnonzero(~np.isnan(column))) >= 2 * FEWEST_READINGS:
            values, lag = column[known], max(1, min(10, len(known) // 6))
            around, noise = median_filter(values, 5, mode="mirror"), _noise(values)
            values = around + (values - around).clip(-3 * noise, 3 * noise)
            wear = np.median((values[lag:] - values[:-lag]) / (days[known][lag:] - days[known][:-lag]))
            values -= np.clip(wear, -WEAR_SD, 3 * WEAR_SD) * (days[known] - days[0])
            column[known] = values - np.median(values)
        else:
            column[:] = np.nan
    return levels


def _without_common_steps(levels: Array, window: int) -> None:
    """A step that nearly every section takes at once, as with a remounted sensor, is not the track's doing."""
    for _ in range(len(levels) // window):
        jumps = _jumps(levels, window)[0]
        rows = np.flatnonzero((~np.isnan(jumps)).sum(axis=1) >= NETWORK_SECTIONS)
        if not len(rows):
            return
        low, middle, high = np.nanquantile(jumps[rows], [0.12, 0.5, 0.88], axis=1)
        shared = np.abs(middle) * ((low > 0) | (high < 0))
        if shared.max() < 0.1:
            return
        levels[rows[shared.argmax()] :] -= middle[shared.argmax()]


def _noise(values: Array) -> float:
    """From one reading to the next, which steps and wear hardly touch. Few readings leave room for more."""
    steps = np.abs(np.diff(values))
    usual = np.sqrt(np.mean(np.minimum(steps, 4 * np.median(steps)) ** 2) / 2)
    return float(max(usual, 0.02) * (1 + 3 / len(values)))


def _pooled(levels: Array, width: int) -> Array:
    """Column n is the mean of sections n to n + width - 1."""
    is_known = ~np.isnan(levels)
    total, count = (
        uniform_filter1d(each, width, axis=1, mode="constant", origin=-(width // 2))
        for each in (np.nan_to_num(levels), 1.0 * is_known)
    )
    return np.where(count > 0.74, total / np.maximum(count, 0.5), np.nan)


def _jumps(levels: Array, window: int) -> tuple[Array, Array]:
    """For each day, the mean from it on less the mean before it, and that difference's error for a noise of 1."""
    running = np.pad(np.cumsum([np.nan_to_num(levels), ~np.isnan(levels)], axis=1), ((0, 0), (1, 0), (0, 0)))
    at = np.arange(len(levels))
    before, after = (
        running[:, at] - running[:, (at - window).clip(0)],
        running[:, (at + window).clip(0, len(at))] - running[:, at],
    )
    counts = np.where(np.minimum(before[1], after[1]) >= FEWEST_READINGS, [before[1], after[1]], np.nan)
    return after[0] / counts[1] - before[0] / counts[0], np.sqrt((1 / counts).sum(axis=0))


def _candidates(
    levels: Array, speeds: Array, axis: int, width: int, windows: list[int], smallest: float
) -> Iterator[tuple[float, int, int, int, int, int, int]]:
    pooled, pooled_speeds = _pooled(levels, width), _pooled(speeds, width)
    noise = np.array([_noise(own) if len(own := column[~np.isnan(column)]) > 2 else np.nan for column in pooled.T])
    for window in windows:
        jump, error = _jumps(pooled, window)
        sure = np.abs(jump) - SPEED_DOUBT * np.abs(_jumps(pooled_speeds, window)[0])
        certainty = sure / (noise * error)
        for day, first in np.argwhere((certainty > CERTAIN) & (sure > smallest) & ~np.isnan(pooled)).tolist():
            yield float(certainty[day, first]), day, first, width, window, axis, int(jump[day, first] > 0)


def _confirmed(
    days: Array, levels: Array, day: int, core: slice, window: int, smallest: float
) -> tuple[int, int, int, float] | None:
    """It must be a step and not a ramp or a blip. Then it reaches as far as its neighbours moved with it."""
    rows = np.arange(max(0, day - window), min(len(days), day + window))
    series = _pooled(levels[rows, core], core.stop - core.start)[:, 0]
    rows, series = rows[~np.isnan(series)], series[~np.isnan(series)]
    is_after = rows >= day
    if min(is_after.sum(), (~is_after).sum()) < FEWEST_READINGS:
        return None
    size = np.median(series[is_after]) - np.median(series[~is_after])
    times = days[rows] - days[rows].mean()
    step, ramp = (
        np.linalg.lstsq(np.column_stack([0 * times + 1, shape]), series)[1].sum() for shape in (is_after, times)
    )
    # Whether readings on each side keep to that side of the middle.
    is_beyond = np.sign(size) * (series - np.median(series[~is_after])) > abs(size) / 2
    if abs(size) < smallest or step > ramp or is_beyond[is_after].mean() < 0.75 or is_beyond[~is_after].mean() > 0.25:
        return None

    moved = np.sign(size) * np.nan_to_num(_jumps(levels[rows[0] : rows[-1] + 1], window)[0][day - rows[0]])
    peak = core.start + int(moved[core].argmax())
    is_in = moved > max(0.35 * abs(size), smallest / 2)
    # One section that did not move does not cut a step in two.
    is_in[1:-1] |= is_in[:-2] & is_in[2:]
    first = peak - int(np.argmin(np.append(is_in[:peak][::-1], False)))
    last = peak + int(np.argmin(np.append(is_in[peak + 1 :], False)))
    return day, first, last, float(np.sign(size) * moved[first : last + 1].mean())
