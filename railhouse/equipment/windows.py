"""A cab's last days, set against its own earlier ones."""

from typing import NamedTuple

import numpy as np

from railhouse.learning.task import Array

VIEWS = ("shift_1", "shift_3", "shift_7", "level")
BASELINE_DAYS, FEWEST_BASELINE_DAYS = 90, 5
# The baseline ends a week back, so that a warning does not become part of what is usual.
REACH_DAYS = 7 + BASELINE_DAYS
LARGEST_SHIFT = 10


class Measure(NamedTuple):
    """Something known of one signal on each day."""

    signal_key: str
    # mean, spread, lowest, highest, gaps or code.
    statistic: str
    code: str = ""

    @property
    def is_rate(self) -> bool:
        return self.statistic in ("gaps", "code")


def views_of(daily: Array, records: Array, is_rate: Array, days: Array) -> Array:
    """From one cab's values and record counts, [days, measures] with NaN gaps, to [chosen days, measures, VIEWS].

    A shift is in standard deviations of the baseline's daily values. Each day sees only itself and earlier ones.
    """
    # The root makes a rate's sampling noise the same whether it is rare or common.
    values = np.where(is_rate, np.sqrt(np.abs(daily)), daily).astype(np.float64)
    sums = _Sums(values)
    with np.errstate(invalid="ignore", divide="ignore"):
        usual, scatter, count = sums.over(days, REACH_DAYS, 7)
        usual_records = _Sums(records.astype(np.float64)).over(days, REACH_DAYS, 7)[0]
        floor = np.where(is_rate, 0.3 / np.sqrt(usual_records), 1e-4 * np.abs(usual) + 1e-6)
        scale = np.where(count >= FEWEST_BASELINE_DAYS, np.hypot(scatter, floor), np.nan)
        shifts = [
            ((sums.over(days, length)[0] - usual) / scale).clip(-LARGEST_SHIFT, LARGEST_SHIFT) for length in (1, 3, 7)
        ]
    newest = np.maximum.accumulate(np.where(np.isnan(daily), -1, np.arange(len(daily))[:, None]), axis=0)[days]
    level = np.where(newest > days[:, None] - 7, np.take_along_axis(daily, newest.clip(0), axis=0), np.nan)
    return np.stack([*shifts, level], axis=-1, dtype=np.float32)


class _Sums:
    def __init__(self, values: Array) -> None:
        is_known = ~np.isnan(values)
        # Measured from each column's first value, so that a large counter keeps its digits.
        self._origin = np.nan_to_num(values[is_known.argmax(axis=0), np.arange(values.shape[1])])
        offsets = np.where(is_known, values - self._origin, 0)
        self._running = np.pad(np.cumsum([is_known, offsets, offsets**2], axis=1), ((0, 0), (1, 0), (0, 0)))

    def over(self, days: Array, length: int, skipped: int = 0) -> tuple[Array, Array, Array]:
        """The mean, standard deviation and count of the `length` days to each day, without the last `skipped`."""
        count, total, squares = (
            self._running[:, (days + 1 - skipped).clip(0)] - self._running[:, (days + 1 - length).clip(0)]
        )
        mean = total / count
        return mean + self._origin, np.sqrt(np.maximum(squares / count - mean**2, 0)), count


def furthest(cabs: Array) -> Array:
    """Over the first axis, the value furthest from zero: a train is as unusual as its stranger cab."""
    strangest = np.nan_to_num(np.abs(cabs), nan=-1).argmax(axis=0, keepdims=True)
    return np.take_along_axis(cabs, strangest, axis=0).squeeze(0)
