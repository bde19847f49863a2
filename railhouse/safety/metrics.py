"""Scores of each measure's estimates, bounds and forecast peaks."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from railhouse.learning.examples import Examples
from railhouse.learning.metrics import ratio
from railhouse.learning.task import Array, Metric
from railhouse.safety.monitor import ESTIMATE, MARGIN, PEAK, PEAK_AHEAD, PEAK_BOUND, VALUE
from railhouse.safety.recordings import MEASURES

HIGH_UNLOADING = 0.6
_UNLOADING = [at for at, name in enumerate(MEASURES) if name.startswith("unloading")]


def _mean(_: Array, values: Array, weights: Array) -> float:
    is_known = np.isfinite(values)
    return ratio(values[is_known] @ weights[is_known], weights[is_known].sum())


def _of_measure(name: str, at: int, each: Callable[[Array, Array], Array], is_loss: bool, power: float = 1) -> Metric:
    """The mean of `each`, which takes the measure's labels and forecasts."""
    return Metric(
        f"{name}_{MEASURES[at]}",
        lambda *scored: float(_mean(*scored) ** power),
        is_loss,
        lambda examples, forecasts: each(examples.labels[:, at].T, forecasts[:, at].T),
    )


def _share_within(slack: Array) -> Array:
    return np.where(np.isnan(slack), np.nan, slack >= 0)


def _measure_metrics(at: int) -> Iterator[Metric]:
    yield _of_measure("rmse", at, lambda y, f: (y[VALUE] - f[ESTIMATE]) ** 2, True, 0.5)
    yield _of_measure("coverage", at, lambda y, f: _share_within(f[MARGIN] - np.abs(y[VALUE] - f[ESTIMATE])), False)
    yield _of_measure("width", at, lambda y, f: 2 * f[MARGIN] + 0 * y[VALUE], True)
    yield _of_measure("peak_error", at, lambda y, f: np.abs(y[PEAK_AHEAD] - f[PEAK]), True)
    yield _of_measure("peak_coverage", at, lambda y, f: _share_within(f[PEAK_BOUND] - y[PEAK_AHEAD]), False)


def _relative_squares(examples: Examples, forecasts: Array) -> Array:
    """Each measure's squared error over its variance, so that kN do not drown ratios."""
    values = np.ma.masked_invalid(examples.labels[:, :, VALUE])
    squares = (values - np.ma.masked_invalid(forecasts[:, :, ESTIMATE])) ** 2 / (values.var(axis=0) + 1e-12)
    return np.asarray(squares.mean(axis=1).filled(np.nan))


def _high_unloading(is_recall: bool, examples: Examples, forecasts: Array) -> Array:
    """For each sample, the hits and what they are a share of."""
    true, estimated = examples.labels[:, _UNLOADING, VALUE], forecasts[:, _UNLOADING, ESTIMATE]
    is_high, is_called = ((each > HIGH_UNLOADING) & np.isfinite(true + estimated) for each in (true, estimated))
    return np.array([(is_high & is_called).sum(axis=1), (is_high if is_recall else is_called).sum(axis=1)])


METRICS = [
    Metric("relative_rmse", lambda *scored: float(_mean(*scored) ** 0.5), True, _relative_squares),
    *(metric for at in range(len(MEASURES)) for metric in _measure_metrics(at)),
    *(
        Metric(
            f"{name}_unloading",
            lambda _, counts, weights: ratio(*counts @ weights),
            prepare=partial(_high_unloading, name == "recall"),
        )
        for name in ("recall", "precision")
    ),
]
