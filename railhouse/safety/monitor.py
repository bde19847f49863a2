"""A whole safety model: its inputs, its estimate and its forecast."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Self

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.estimator import Core
from railhouse.safety.health import Health
from railhouse.safety.inputs import HISTORY, Inputs
from railhouse.safety.lessons import Lessons
from railhouse.safety.peaks import Peaks
from railhouse.safety.recordings import MEASURES, Recording, Samples
from railhouse.safety.stream import Results, Stream

# A measure with fewer samples is not learned.
FEWEST_SAMPLES = 1000
# A model that leaves more of the variance than this cannot tell safe from unsafe.
MOST_UNEXPLAINED = 0.8
# What `forecast` gives for each sample and measure, and what a label has.
ESTIMATE, MARGIN, PEAK, PEAK_BOUND = range(4)
VALUE, PEAK_AHEAD = range(2)


class Monitor:
    def __init__(self, core: Core, peaks: Peaks, horizon_m: float) -> None:
        self.inputs_, self.core_, self.peaks_, self.horizon_m = Inputs(), core, peaks, horizon_m
        self.health_ = Health()

    def fit(self, samples: Samples, labels: Array) -> Self:
        self.knows_ = np.isfinite(labels[:, :, VALUE]).sum(axis=0) >= FEWEST_SAMPLES
        values = labels[:, self.knows_, VALUE]
        self.units_ = np.array([np.nanmean(values, axis=0), np.nanstd(values, axis=0) + 1e-9])
        self.inputs_.fit(samples)
        lessons = self.lessons(samples)
        with ThreadPoolExecutor(1) as beside:
            track = beside.submit(self.peaks_.learn_track, lessons)
            standardised = self.core_.fit(lessons)
            track.result()
        self.is_weak_ = np.array(np.nanmean((lessons.labels[HISTORY:] - standardised) ** 2) > MOST_UNEXPLAINED)
        self.health_.fit(lessons.window)
        estimates = self.units_[0] + self.units_[1] * standardised
        self.peaks_.fit(lessons, estimates, self.units_, self.horizon_m, self.inputs_.step)
        return self

    def lessons(self, samples: Samples) -> Lessons:
        """Only these samples have labels. The rest of their recordings is history."""
        measured = []
        for recording, own, rows in samples.by_recording():
            labels = np.full((len(recording.positions), self.knows_.sum()), np.nan)
            labels[rows] = (samples.labels[own][:, self.knows_, VALUE] - self.units_[0]) / self.units_[1]
            measured.append((recording, labels))
        return Lessons.of(self.inputs_, measured)

    @cached_property
    def measures(self) -> list[str]:
        return [name for name, is_known in zip(MEASURES, self.knows_, strict=True) if is_known]

    def results(self, recording: Recording) -> Results:
        return Stream(self, recording.survey).extend(recording.positions, self.inputs_.readings(recording))

    def forecast(self, samples: Samples) -> Array:
        forecasts = np.full((len(samples), len(MEASURES), 4), np.nan)
        for recording, own, rows in samples.by_recording():
            results = self.results(recording)
            parts = [results.estimates, results.margins, results.peaks, results.peak_bounds]
            forecasts[np.ix_(own, self.knows_)] = np.stack(parts, axis=2)[rows]
        return forecasts
