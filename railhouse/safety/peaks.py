"""The largest magnitude ahead: the peak of the waveform that the geometry there should cause, raised where the
vehicle has just run rougher than the geometry explained. Without geometry, only the recent running is left."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.bounds import COVERAGE, Margin, median_weights, weighed
from railhouse.safety.expert import Expert, served
from railhouse.safety.inputs import HISTORY, Inputs, Window, with_history
from railhouse.safety.lessons import Lessons
from railhouse.safety.memory import Memory
from railhouse.safety.recordings import Survey
from railhouse.safety.series import recent_max, recent_mean, recent_rms

# In steps of the grid.
BEHIND, JUST_BEHIND = 200, 80
SURVEYED_SHARE = 0.9
# The waveform is worked out for the nearest of this many paces on either side of the middle one.
PACES = 4
FEWEST_PEAKS = 20
# It is worked out this many steps further than is needed, since a call costs more than its rows.
SPARE = 400


@dataclass(frozen=True)
class Outlook:
    peaks: Array
    upper_bounds: Array
    uses_geometry: Array
    is_beyond_training: Array


class _Rule:
    """The last sign is the recent peak that geometry did not explain."""

    def __init__(self) -> None:
        self.weights_: Array | None = None
        self.margin_ = Margin()

    def fit(self, signs: Array, peaks: Array, coverage: float) -> None:
        if np.isfinite(peaks).sum(axis=0).min() >= FEWEST_PEAKS:
            self.weights_ = median_weights(signs, peaks)
            forecast = weighed(signs, self.weights_)
            self.margin_.fit(forecast[None], forecast[None], peaks - forecast, coverage)
            self.most_unexplained_ = np.where(np.isfinite(peaks), signs[-1], 0).max(axis=0)

    def of(self, signs: Array) -> Array:
        if self.weights_ is None:
            return np.full((2, *signs.shape[1:]), np.nan)
        forecast = weighed(signs, self.weights_)
        # Running that training never saw, such as flange contact, is taken to go on.
        new = (signs[-1] - self.most_unexplained_).clip(0)
        return np.array([forecast + new / 2, forecast + 2 * new + self.margin_.of(forecast[None], forecast[None])])


class Peaks:
    """Estimates and peaks are in the measures' own units, since a magnitude depends on where zero is."""

    def __init__(self, track: Expert | None, looks_back: bool = True) -> None:
        self.track_, self.looks_back = track, looks_back
        self.blind_, self.sighted_ = _Rule(), _Rule()

    def learn_track(self, lessons: Lessons) -> None:
        """The slow part, which comes before `fit` and needs no estimates."""
        if self.track_:
            self.track_.fit(lessons)

    def fit(self, lessons: Lessons, estimates: Array, units: Array, horizon_m: float, step: float) -> Self:
        """`units` are the centre and scale of the lessons' labels. `estimates` cover the rows after the history."""
        steps = max(1, round(horizon_m / step))
        self.units_, self.steps_ = units, np.array(steps)
        labels, window = units[0] + units[1] * lessons.labels, lessons.window
        rows = np.arange(HISTORY + JUST_BEHIND, len(labels) - steps, 10)
        peaks = recent_max(np.abs(labels), steps)[rows + 1]
        has_begun = np.isfinite(window.accelerations[HISTORY:]).sum(axis=1, keepdims=True) > 0
        behind = _behind(with_history(np.where(has_begun, estimates, np.nan)), rows) * self.looks_back
        peaks[~has_begun[rows - HISTORY - JUST_BEHIND, 0]] = np.nan
        # Runs repeat the track, so there are only as many separate peaks as there are horizons in its length.
        coverage = min(0.995, COVERAGE * (1 + 1 / max(1, lessons.covered_m / horizon_m)))
        self.blind_.fit(behind, peaks, coverage)
        if self.track_ and self.track_.is_fitted:
            waveform = np.zeros_like(labels)
            waveform[HISTORY:] = served(self.track_.members(window, window.rows), lessons.folds[HISTORY:]).sum(axis=0)
            is_known = np.append(np.zeros(HISTORY, bool), self.track_.has_inputs(window, window.rows))
            signs, is_surveyed = self._ahead(waveform, is_known, rows, behind)
            self.sighted_.fit(signs, np.where(is_surveyed[:, None], peaks, np.nan), coverage)
        return self

    def outlook(
        self,
        inputs: Inputs,
        survey: Survey,
        memory: Memory,
        origin: float,
        estimates: Array,
        rows: Array,
        speeds: Array,
    ) -> Outlook:
        """From some rows of a grid that begins at `origin`, each with its speed and BEHIND estimates up to it."""

        def foreseen(pace: float, own: Array) -> Array:
            """The waveform, whether it is known, and whether its geometry is beyond the training's."""
            assert self.track_
            reached = origin + inputs.step * np.arange(own[0] - HISTORY, own[-1] + 1)
            window = Window(reached[:, None], *inputs.track(reached, np.full(len(reached), pace), survey))
            waveform, is_known = np.zeros((len(own), estimates.shape[1])), self.track_.has_inputs(window, window.rows)
            if is_known.any():
                waveform = served(self.track_.members(window, window.rows), None).sum(axis=0)
            is_large = inputs.is_beyond_survey(window.geometry) & window.is_surveyed
            return np.column_stack([waveform, is_known, is_large[HISTORY:]])

        behind, steps = _behind(estimates, rows) * self.looks_back, int(self.steps_)
        forecasts, (uses_geometry, is_beyond) = np.zeros((2, *behind.shape[1:])), np.zeros((2, len(rows)), bool)
        paces = np.round(inputs.pace(speeds) * PACES) / PACES
        for pace in np.unique(paces) if self.sighted_.weights_ is not None else ():
            own = np.flatnonzero(paces == pace)
            reached = np.arange(rows[own[0]] - JUST_BEHIND + 1, rows[own[-1]] + steps + 1)
            track, at = memory.of(("ahead", pace), partial(foreseen, pace), reached, SPARE), rows[own] - reached[0]
            signs, uses_geometry[own] = self._ahead(track[:, :-2], track[:, -2] > 0, at, behind[:, own])
            forecasts[:, own], is_beyond[own] = (
                self.sighted_.of(signs),
                _up_to(recent_max, track[:, -1], steps, at + steps),
            )
        if not uses_geometry.all():
            forecasts[:, ~uses_geometry] = self.blind_.of(behind[:, ~uses_geometry])
        return Outlook(forecasts[0], forecasts[1], uses_geometry, is_beyond)

    def _ahead(self, waveform: Array, is_known: Array, rows: Array, behind: Array) -> tuple[Array, Array]:
        """Signs for those rows, and whether enough of the track ahead of each was surveyed."""
        waveform = (self.units_[0] + self.units_[1] * waveform) * is_known[:, None]
        ends, magnitudes = rows + int(self.steps_), np.abs(waveform)
        was_known = _up_to(recent_mean, ~is_known, JUST_BEHIND, rows) == 0
        explained, ahead = (
            [_up_to(size, magnitudes, span, last) for size in (recent_rms, recent_max)]
            for span, last in ((JUST_BEHIND, rows), (int(self.steps_), ends))
        )
        excess = (behind[-2:] - explained).clip(0) * was_known[:, None]
        return np.array([*ahead[::-1], *excess]), _up_to(
            recent_mean, is_known, int(self.steps_), ends
        ) >= SURVEYED_SHARE


def _up_to(summary: Callable[[Array, int], Array], series: Array, span: int, rows: Array) -> Array:
    """Over the span that ends at each of those rising rows."""
    if not len(rows):
        return series[:0]
    return np.asarray(summary(series[rows[0] - span + 1 : rows[-1] + 1], span)[rows - rows[0]])


def _behind(estimates: Array, rows: Array) -> Array:
    """The size and the peak of the estimates up to each row, over each span. NaN is before the run began."""
    has_begun, signs = np.isfinite(estimates), []
    magnitudes = np.where(has_begun, np.abs(estimates), 0)
    for span in (BEHIND, JUST_BEHIND):
        share = _up_to(recent_mean, has_begun, span, rows).clip(1e-9)
        signs += [
            _up_to(recent_rms, magnitudes, span, rows) / np.sqrt(share),
            _up_to(recent_max, magnitudes, span, rows),
        ]
    return np.array(signs)
