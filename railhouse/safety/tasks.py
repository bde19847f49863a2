"""What the safety domain learns, and every method for it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from railhouse.learning.examples import Examples
from railhouse.learning.model import Model
from railhouse.learning.task import Method, Split, Task
from railhouse.safety.estimator import Core, Railhouse
from railhouse.safety.expert import Expert
from railhouse.safety.metrics import METRICS
from railhouse.safety.monitor import FEWEST_SAMPLES, VALUE, Monitor
from railhouse.safety.paper import Dense, Lstm, Mean
from railhouse.safety.peaks import Peaks
from railhouse.safety.recordings import Samples

TRAINING_SHARE = 0.8
# Steps of our networks and of the paper's, on 50,000 samples or more. The paper has 5,000 epochs of 9,600 rows.
STEPS = {"quick": (1500, 12_000), "paper": (6000, 187_500)}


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
