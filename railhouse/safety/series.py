"""Causal operations on evenly spaced series, whose last two axes are samples and channels.

A result is shorter than its input by the history that it needs, and ends where the input ends.
"""

from collections.abc import Sequence

import numpy as np

from railhouse.learning.task import Array


def lagged(series: Array, lags: Sequence[int] | Array, rows: Array) -> Array:
    """For each of those rows, every channel at every lag."""
    taken: Array = series.take(rows[:, None] - np.asarray(lags), axis=0)
    return taken.reshape(len(rows), len(lags) * series.shape[1])


def _recent(combine: np.ufunc, series: Array, samples: int) -> Array:
    """By doubling spans. Unlike a running total, its rounding does not grow along the series."""
    axis = max(series.ndim - 2, 0)
    if series.shape[axis] == samples:
        return np.asarray(combine.reduce(series, axis, keepdims=True))
    series = series.swapaxes(0, axis)
    length, result, span, done = len(series) - samples + 1, None, 1, 0
    while True:
        if samples & span:
            part = series[done : done + length]
            result, done = part if result is None else combine(result, part), done + span
            if done == samples:
                return result.swapaxes(0, axis)
        series, span = combine(series[:-span], series[span:]), 2 * span


def recent_mean(series: Array, samples: int) -> Array:
    return _recent(np.add, np.asarray(series, np.float32), samples) / samples


def recent_rms(series: Array, samples: int) -> Array:
    return np.asarray(np.sqrt(recent_mean(np.square(series), samples)))


def recent_max(series: Array, samples: int) -> Array:
    return _recent(np.maximum, series, samples)


def peaks_ahead(positions: Array, values: Array, horizon_m: float) -> Array:
    """The largest magnitude after each sample and within the horizon. NaN unless all of that was measured."""
    ends = np.searchsorted(positions, positions + horizon_m + 1e-6, "right")
    starts = np.arange(1, len(positions) + 1)
    padded = np.vstack([np.abs(values), np.full((1, values.shape[1]), np.nan)])
    peaks = np.maximum.reduceat(padded, np.column_stack([starts, ends]).ravel())[::2]
    usual_step = np.median(np.diff(positions)) if len(positions) > 1 else 0
    is_reached = (ends > starts) & (positions[ends - 1] > positions + horizon_m - usual_step + 1e-6)
    return np.where(is_reached[:, None], peaks, np.nan)
