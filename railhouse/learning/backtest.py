"""Honest splits, and scores with intervals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from railhouse.learning.examples import Examples
from railhouse.learning.task import Array, Metric, Split

RESAMPLES = 200
# A forward split needs training cut-offs that span this long, or its winner would be chosen on the first few weeks.
FORWARD_SPAN = np.timedelta64(56, "D")


@dataclass(frozen=True)
class Score:
    method: str
    protocol: str
    metric: str
    value: float
    low: float
    high: float


def honest_split(examples: Examples, horizon_days: int, test_share: float = 0) -> Split:
    """Test on the newest cut-offs, having learned only what was known by then.

    A short history has no room for that. Then the test is on other units, over the same period.
    """
    days = np.unique(examples.cut_offs)
    split = forward_split(examples, horizon_days, days[-max(1, round(test_share * len(days)))])
    if split.train.any() and (test_share or np.ptp(examples.cut_offs[split.train]) >= FORWARD_SPAN):
        return split
    return held_out_split(examples)


def forward_split(examples: Examples, horizon_days: int, start: np.datetime64) -> Split:
    return Split("forward", examples.cut_offs + np.timedelta64(horizon_days, "D") <= start, examples.cut_offs >= start)


def held_out_split(examples: Examples) -> Split:
    is_held_out = examples.folds(3) == 0
    return Split("same_period_held_out", ~is_held_out, is_held_out)


def score(
    method: str, protocol: str, metrics: Sequence[Metric], examples: Examples, forecasts: Array
) -> Iterator[Score]:
    """With 95% intervals from resampling whole units. Every method meets the same resamples."""
    unit_of = np.unique(examples.units, return_inverse=True)[1]
    count, weights, rng = unit_of.max() + 1, examples.weights, np.random.default_rng(0)
    measured = [
        (metric, compute, value)
        for metric, compute in zip(metrics, _prepared(metrics, examples, forecasts), strict=True)
        if np.isfinite(value := compute(weights))
    ]
    draws = (weights * np.bincount(rng.integers(0, count, count), minlength=count)[unit_of] for _ in range(RESAMPLES))
    resampled = np.array([[compute(draw) for _, compute, _ in measured] for draw in draws])
    for (metric, _, value), own in zip(measured, resampled.T, strict=True):
        low, high = np.nanpercentile(own, [2.5, 97.5])
        yield Score(method, protocol, metric.name, value, min(float(low), value), max(float(high), value))


def values_of(metrics: Sequence[Metric], examples: Examples, forecasts: Array) -> list[float]:
    return [compute(examples.weights) for compute in _prepared(metrics, examples, forecasts)]


def _prepared(metrics: Sequence[Metric], examples: Examples, forecasts: Array) -> list[Callable[[Array], float]]:
    """Each metric as a function of the weights alone. Those that prepare alike do so once."""
    prepared = {prepare: prepare(examples, forecasts) for prepare in {metric.prepare for metric in metrics}}
    return [partial(metric.compute, examples.labels, prepared[metric.prepare]) for metric in metrics]
