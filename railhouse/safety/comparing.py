"""`railhouse compare safety`: every method run free, and the recurrent ones also with their true earlier outputs."""

from collections.abc import Iterator

import numpy as np

from railhouse.learning.backtest import Score, score
from railhouse.learning.comparison import each_method
from railhouse.learning.task import Array, Task
from railhouse.learning.training import fitted, tested, usable_split
from railhouse.safety.inputs import HISTORY
from railhouse.safety.monitor import ESTIMATE, PEAK, VALUE, Monitor
from railhouse.safety.paper import Mean, Persistence
from railhouse.safety.recordings import MEASURES, Samples
from railhouse.safety.series import peaks_ahead

FLATTERING = "true_lags_impossible_in_service"


def compare(task: Task, samples: Samples, seed: int) -> Iterator[Score]:
    split = usable_split(task, samples)
    test = samples[split.test]
    for method in each_method(list(task.methods), split.protocol):
        monitor = fitted(task, method, samples[split.train], seed)
        assert isinstance(monitor, Monitor)
        yield from tested(task, method, split.protocol, monitor, test)
        if isinstance(monitor.core_, Mean) and monitor.core_.lags:
            yield from score(
                method, FLATTERING, task.metrics, test, _with_true_lags(monitor, monitor.core_, samples)[split.test]
            )
    assert isinstance(monitor, Monitor)
    forecasts = _with_true_lags(monitor, Persistence(), samples)
    for recording, own, rows in samples.by_recording():
        backwards = -recording.positions[rows][::-1], samples.labels[own, :, VALUE][::-1]
        forecasts[own, :, PEAK] = peaks_ahead(*backwards, monitor.horizon_m)[::-1]
    yield from score("persistence", FLATTERING, task.metrics, test, forecasts[split.test])


def _with_true_lags(monitor: Monitor, core: Mean, samples: Samples) -> Array:
    forecasts = np.full((len(samples), len(MEASURES), 4), np.nan)
    for recording, own, rows in samples.by_recording():
        lessons = monitor.lessons(samples[own])
        estimates = monitor.units_[0] + monitor.units_[1] * core.with_true_lags(lessons)
        is_measured = lessons.is_measured[HISTORY:]
        grid, positions = lessons.grid[HISTORY:][is_measured], recording.positions[rows]
        for measure, values in zip(np.flatnonzero(monitor.knows_), estimates[is_measured].T, strict=True):
            forecasts[own, measure, ESTIMATE] = np.interp(positions, grid, values) if len(grid) else np.nan
    return forecasts
