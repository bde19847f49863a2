"""What the safety domain learns, every method for it, and how they are scored."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from railhouse.learning.examples import Examples
from railhouse.learning.metrics import ratio
from railhouse.learning.model import Model
from railhouse.learning.task import Array, Method, Metric, Split, Task
from railhouse.safety.estimator import Core, Railhouse
from railhouse.safety.expert import Expert
from railhouse.safety.monitor import ESTIMATE, FEWEST_SAMPLES, MARGIN, PEAK, PEAK_AHEAD, PEAK_BOUND, VALUE, Monitor
from railhouse.safety.paper import Dense, Lstm, Mean
from railhouse.safety.peaks import Peaks
from railhouse.safety.recordings import MEASURES, Samples

TRAINING_SHARE = 0.8
HIGH_UNLOADING = 0.6
_UNLOADING = [at for at, name in enumerate(MEASURES) if name.startswith("unloading")]
# Steps of our networks and of the paper's, on 50,000 samples or more. The paper has 5,000 epochs of 9,600 rows.
STEPS = {"quick": (1500, 12_000), "paper": (6000, 187_500)}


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


def _along_the_line(from_m: float | None, samples: Examples) -> Split:
    """One cut for every run, since runs over the same track repeat its irregularities."""
    chainage = samples.columns["chainage_m"]
    is_test = chainage >= (np.quantile(chainage, TRAINING_SHARE) if from_m is None else from_m)
    return Split("along_the_line", ~is_test, is_test)


def _objection(samples: Examples) -> str | None:
    assert isinstance(samples, Samples)
    most = np.isfinite(samples.labels[:, :, VALUE]).sum(axis=0).max(initial=0)
    if most < FEWEST_SAMPLES:
        return f"{most:,} samples are left to learn a measure from, and {FEWEST_SAMPLES:,} are needed"
    if not samples.channels:
        return "no acc_* channel varies in most of the measured samples"
    if max(len(own) for _, own, _ in samples.by_recording()) < FEWEST_SAMPLES / 4:
        return f"no run has {FEWEST_SAMPLES // 4} measured samples"
    return None


def safety_task(horizon_m: float, preset: str = "quick", test_from_m: float | None = None) -> Task:
    ours, papers = STEPS[preset]

    def method(core: Callable[[int], Core], peaks: Callable[[int], Peaks] = lambda _: Peaks(None)) -> Method:
        return Method(lambda seed: Monitor(core(seed), peaks(seed), horizon_m))

    def hybrid(lags: int) -> Method:
        return method(lambda seed: Dense(lags, papers, seed))

    return Task(
        name="safety",
        horizon_days=0,
        rungs={
            "mean": method(lambda _: Mean(), lambda _: Peaks(None, looks_back=False)),
            "hybrid_k5": hybrid(5),
            "railhouse": method(
                lambda seed: Railhouse(ours, seed), lambda seed: Peaks(Expert(False, True, 24, ours, seed))
            ),
        },
        metrics=METRICS,
        watched=[],
        roster={
            "dnn": hybrid(0),
            "lstm": method(lambda seed: Lstm(5, papers // 3, seed)),
            "hybrid_k1": hybrid(1),
            "hybrid_k3": hybrid(3),
        },
        objection=_objection,
        own_split=partial(_along_the_line, test_from_m),
    )


def monitor_of(model: Model) -> Monitor:
    monitor = model.estimator(safety_task(model.run.settings["horizon_m"]))
    assert isinstance(monitor, Monitor)
    return monitor
