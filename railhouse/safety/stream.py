"""A model applied to one run as its samples arrive. A batch is the same stream, given many samples at once."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.inputs import (
    HISTORY,
    LONGEST_GAP,
    RECENT,
    TOLERANCE_M,
    Doubt,
    guesswork,
    resampled,
    steps_to,
    stretches,
)
from railhouse.safety.memory import Memory
from railhouse.safety.recordings import Survey

if TYPE_CHECKING:
    from railhouse.safety.monitor import Monitor

FORECAST_EVERY_M = 5
_CHUNK = 8192


@dataclass(frozen=True)
class Results:
    """A row for each sample, and a column for each measure that the model knows."""

    estimates: Array
    margins: Array
    doubts: Array
    uses_geometry: Array
    # The rest are filled for the first sample in every FORECAST_EVERY_M.
    peaks: Array
    peak_bounds: Array
    peak_doubts: Array
    peak_uses_geometry: Array


class Stream:
    def __init__(self, monitor: "Monitor", survey: Survey) -> None:
        self._monitor, self._survey, self._inputs = monitor, survey, monitor.inputs_
        self.position = -np.inf

    def extend(self, positions: Array, readings: Array) -> Results:
        """Positions must rise, or the run starts afresh. Readings are as Inputs has them."""
        parts = [
            self._advance(positions[own][start : start + _CHUNK], readings[own][start : start + _CHUNK])
            for own in stretches(positions, self._inputs.step)
            for start in range(0, own.stop - own.start, _CHUNK)
        ]
        if len(parts) == 1:
            return parts[0]
        return Results(*(np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(Results)))

    def _restart(self, position: float, reading: Array) -> None:
        self._origin, self._points, self.position, self._reading = position, 0, position - self._inputs.step, reading
        self._last_forecast, self._is_guessed, self._memory = -np.inf, False, Memory()
        # The last rows of the grid: as read, without dead channels, and as estimated.
        self._read, self._alive = np.full((2, HISTORY, len(reading)), np.nan)
        self._values, self._margins = np.full((2, HISTORY, len(self._monitor.measures)), np.nan)
        self._marks, self._discord = np.zeros((HISTORY, 2), np.int64), np.zeros(HISTORY)

    def _advance(self, positions: Array, readings: Array) -> Results:
        step, (centre, scale) = self._inputs.step, self._monitor.units_
        is_first, follows_gap = np.isinf(self.position), not 0 < positions[0] - self.position <= LONGEST_GAP * step
        if follows_gap:
            self._restart(positions[0], readings[0])
        points = steps_to(positions, self._origin, step)
        rows, grid = (
            points - self._points + HISTORY,
            self._origin + step * np.arange(self._points - HISTORY, points[-1] + 1),
        )
        self._memory.first = int(self._points)
        if len(grid) > HISTORY:
            self._estimate(grid, np.append(self.position, positions), np.vstack([self._reading, readings]))
        values, margins = self._values[rows], self._margins[rows]
        past = (positions - grid[rows]) / step
        if len(between := np.flatnonzero(past * step > 2 * TOLERANCE_M)):
            values[between], margins[between] = self._between(rows[between], past[between, None], readings[between])
        estimates, margins, doubts = centre + scale * values, scale * margins, self._marks[rows, 0]
        if follows_gap and not is_first:
            doubts[0] |= Doubt.OTHER_SAMPLING

        peaks, bounds = np.full((2, *estimates.shape), np.nan)
        peak_doubts, peak_uses_geometry = doubts.copy(), np.zeros(len(rows), bool)
        posts = np.append(self._last_forecast, (positions + TOLERANCE_M) // FORECAST_EVERY_M)
        if len(due := np.flatnonzero(posts[1:] != posts[:-1])):
            outlook = self._monitor.peaks_.outlook(
                self._inputs,
                self._survey,
                self._memory,
                grid[0],
                centre + scale * self._values,
                rows[due],
                readings[due, 0],
            )
            now = np.where(doubts[due, None], np.abs(estimates[due]) + margins[due], 0)
            peaks[due], bounds[due] = outlook.peaks, np.maximum(outlook.upper_bounds, now)
            peak_doubts[due] |= Doubt.AMPLITUDE.value * outlook.is_beyond_training
            peak_uses_geometry[due] = outlook.uses_geometry
        uses_geometry = self._marks[rows, 1] > 0

        self._points, self._last_forecast = points[-1] + 1, posts[-1]
        self.position, self._reading = positions[-1], readings[-1]
        self._read, self._alive, self._values, self._margins, self._marks = (
            each[-HISTORY:] for each in (self._read, self._alive, self._values, self._margins, self._marks)
        )
        return Results(estimates, margins, doubts, uses_geometry, peaks, bounds, peak_doubts, peak_uses_geometry)

    def _estimate(self, grid: Array, positions: Array, readings: Array) -> None:
        new = resampled(grid[HISTORY:], positions, readings)
        # Weights that nearly cancel would turn interpolation's error into wild estimates.
        is_guessed = guesswork(grid[HISTORY:], positions, self._inputs.step) > self._inputs.most_guesswork_
        self._read = np.concatenate([self._read, new])
        alive = self._inputs.without_dead(self._read[HISTORY - RECENT + 1 :])
        was_guessed, self._is_guessed = np.append(self._is_guessed, is_guessed[:-1]), is_guessed[-1]
        doubts = Doubt.DEAD_CHANNEL.value * np.isnan(alive[:, 1:]).any(axis=1) + Doubt.OTHER_SAMPLING.value * (
            is_guessed | was_guessed
        )
        alive[is_guessed, 1:] = np.nan
        self._alive = np.concatenate([self._alive, alive])
        window = self._inputs.window(grid, self._alive, self._survey, self._memory)
        waveform = self._monitor.core_.estimate(window, self._values, self._discord)
        self._discord = np.append(self._discord, waveform.discord)[-HISTORY:]
        doubts += (
            self._inputs.doubts(window, self._alive[:, 0]) + Doubt.UNFAMILIAR_MOTION.value * waveform.is_unfamiliar
        )
        doubts += (
            Doubt.FAULTY_CHANNEL.value * self._monitor.health_.is_faulty(window)
            + Doubt.WEAK_MODEL.value * self._monitor.is_weak_
        )
        self._values = np.concatenate([self._values, waveform.values])
        self._margins = np.concatenate([self._margins, waveform.margins])
        self._marks = np.concatenate([self._marks, np.column_stack([doubts, waveform.uses_geometry])])

    def _between(self, rows: Array, past: Array, readings: Array) -> tuple[Array, Array]:
        """A sample may not wait for the next grid point. It has its own reading, and continues what history added."""
        lags = rows - np.arange(3)[:, None]
        is_dead = np.isnan(self._alive[rows]) & ~np.isnan(self._alive[rows, 1:]).all(axis=1, keepdims=True)
        stacked = np.vstack([np.where(is_dead, np.nan, readings), self._alive[lags.ravel()]])
        instant, alone = self._monitor.core_.instant(self._inputs.standardised(stacked))
        last, before, earlier = np.nan_to_num(self._values[lags] - instant[len(rows) :].reshape(3, len(rows), -1))
        margins = self._margins[rows] * (1 + past) + 2 * past * np.abs(last - 2 * before + earlier)
        is_alone = alone[: len(rows)] < margins
        added = np.where(is_alone, 0, last + past * (last - before) / 2)
        return instant[: len(rows)] + added, np.minimum(margins, alone[: len(rows)])
