"""Honest splits, and scores with intervals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from railhouse.learning.examples import Examples
from railhouse.learning.task import Array, Metric

Mask = NDArray[np.bool_]

RESAMPLES = 200
# A forward split needs training cut-offs that span this long, or its winner would be chosen on the first few weeks.
FORWARD_SPAN = np.timedelta64(56, "D")


@dataclass(frozen=True)
class Split:
    protocol: str
    train: Mask
    test: Mask


@dataclass(frozen=True)
class Score:
    method: str
    protocol: str
    metric: str
    value: float
    low: float
    high: float


def honest_split(examples: Examples, horizon_days: int) -> Split:
    """Test on the newest cut-off, having learned only what was known by then.

    A short history has no room for that. Then the test is on other units, over the same period.
    """
    cut_offs = examples.cut_offs
    is_newest = cut_offs == cut_offs.max()
    was_known = cut_offs + np.timedelta64(horizon_days, "D") <= cut_offs.max()
    if was_known.any() and np.ptp(cut_offs[was_known]) >= FORWARD_SPAN:
        return Split("forward", was_known, is_newest)
    return held_out_split(examples)


def held_out_split(examples: Examples) -> Split:
    is_held_out = examples.folds(3) == 0
    return Split("same_period_held_out", ~is_held_out, is_held_out)


def score(
    method: str, protocol: str, metrics: Sequence[Metric], labels: Array, forecasts: Array, units: Array
) -> Iterator[Score]:
    """With 95% intervals from resampling whole units. Every method meets the same resamples."""
    unit_of = np.unique(units, return_inverse=True)[1]
    count = unit_of.max() + 1
    for metric in metrics:
        rng = np.random.default_rng(0)
        draws = (np.bincount(rng.integers(0, count, count), minlength=count)[unit_of] for _ in range(RESAMPLES))
        value = metric.compute(labels, forecasts, np.ones(len(labels)))
        if np.isfinite(value):
            resampled = [metric.compute(labels, forecasts, draw.astype(np.float64)) for draw in draws]
            low, high = np.nanpercentile(resampled, [2.5, 97.5])
            yield Score(method, protocol, metric.name, value, min(float(low), value), max(float(high), value))
