"""The largest magnitude ahead: the peak of the waveform that the geometry there should cause, raised where the
vehicle has just run rougher than the geometry explained. Without geometry, only the recent running is left."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.bounds import COVERAGE, Margin, median_weights, weighed
from railhouse.safety.expert import Expert, served
from railhouse.safety.inputs import HISTORY, Inputs, Window, with_history
from railhouse.safety.lessons import Lessons
from railhouse.safety.recordings import Survey
from railhouse.safety.series import recent_max, recent_mean, recent_rms

# In steps of the grid.
BEHIND, JUST_BEHIND = 200, 80
SURVEYED_SHARE = 0.9
# The waveform is worked out for the nearest of this many paces on either side of the middle one.
PACES = 4
FEWEST_PEAKS = 20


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
        if self.track_ and self.track_.fit(lessons).is_fitted:
            waveform = np.zeros_like(labels)
            waveform[HISTORY:] = served(self.track_.members(window, window.rows), lessons.folds[HISTORY:]).sum(axis=0)
            signs, is_surveyed = self._ahead(window, waveform, rows, behind)
            self.sighted_.fit(signs, np.where(is_surveyed[:, None], peaks, np.nan), coverage)
        return self

    def outlook(
        self, inputs: Inputs, survey: Survey, grid: Array, estimates: Array, rows: Array, speeds: Array
    ) -> Outlook:
        """From some rows of the grid, each with its speed and BEHIND estimates up to it."""
        behind = _behind(estimates, rows) * self.looks_back
        forecasts, (uses_geometry, is_beyond) = self.blind_.of(behind), np.zeros((2, len(rows)), bool)
        paces = np.round(inputs.pace(speeds) * PACES) / PACES
        for pace in np.unique(paces) if self.track_ and self.sighted_.weights_ is not None else ():
            own = np.flatnonzero(paces == pace)
            first = rows[own[0]] - JUST_BEHIND - HISTORY
            reached = grid[0] + inputs.step * np.arange(first, rows[own[-1]] + int(self.steps_) + 1)
            window = Window(reached[:, None], *inputs.track(reached, np.full(len(reached), pace), survey))
            if self.track_ and window.is_surveyed.any():
                waveform = np.zeros((len(reached), estimates.shape[1]))
                waveform[HISTORY:] = served(self.track_.members(window, window.rows), None).sum(axis=0)
                signs, is_surveyed = self._ahead(window, waveform, rows[own] - first, behind[:, own])
                forecasts[:, own[is_surveyed]] = self.sighted_.of(signs)[:, is_surveyed]
                is_large = inputs.is_beyond_survey(window.geometry) & window.is_surveyed
                uses_geometry[own], is_beyond[own] = (
                    is_surveyed,
                    recent_max(is_large, int(self.steps_))[rows[own] - first + 1],
                )
        return Outlook(forecasts[0], forecasts[1], uses_geometry, is_beyond)

    def _ahead(self, window: Window, waveform: Array, rows: Array, behind: Array) -> tuple[Array, Array]:
        """Signs for those rows, and whether enough of the track ahead of each was surveyed."""
        assert self.track_
        steps, is_known = int(self.steps_), np.zeros(len(waveform), bool)
        is_known[HISTORY:] = self.track_.has_inputs(window, window.rows)
        waveform = (self.units_[0] + self.units_[1] * waveform) * is_known[:, None]
        start = rows - JUST_BEHIND + 1
        was_known = recent_mean(~is_known, JUST_BEHIND)[start] == 0
        explained = [recent_rms(waveform, JUST_BEHIND)[start], recent_max(np.abs(waveform), JUST_BEHIND)[start]]
        excess = (behind[-2:] - explained).clip(0) * was_known[:, None]
        signs = [recent_max(np.abs(waveform), steps)[rows + 1], recent_rms(waveform, steps)[rows + 1], *excess]
        return np.array(signs), recent_mean(is_known, steps)[rows + 1] >= SURVEYED_SHARE


def _behind(estimates: Array, rows: Array) -> Array:
    """The size and the peak of the estimates up to each row, over each span. NaN is before the run began."""
    has_begun, magnitudes, signs = np.isfinite(estimates), np.abs(np.nan_to_num(estimates)), []
    for span in (BEHIND, JUST_BEHIND):
        share = recent_mean(has_begun, span)[rows - span + 1].clip(1e-9)
        signs += [recent_rms(magnitudes, span)[rows - span + 1] / np.sqrt(share)]
        signs += [recent_max(magnitudes, span)[rows - span + 1]]
    return np.array(signs)
