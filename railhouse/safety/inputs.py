"""What a model takes in: samples on its own even grid, standardised, and checked against what it was trained on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from railhouse.learning.persistence import packed, unpacked
from railhouse.learning.task import Array
from railhouse.safety.memory import Memory
from railhouse.safety.recordings import GEOMETRY, Recording, Samples, Survey
from railhouse.safety.series import recent_max, recent_mean

# In steps of the grid: what any estimate may look back on, how far ahead it sees geometry, and what is "recent".
HISTORY, AHEAD, RECENT = 280, 8, 40
FINEST_STEP_M = 0.1
# A run starts afresh after this many steps without a sample.
LONGEST_GAP = 12
# How far past the training's extremes an input may go, as a share of their range, or for speed of themselves.
AMPLITUDE_MARGIN, SPEED_MARGIN = 0.15, 0.1
# A channel this much quieter than it ever was in training is dead.
DEAD_SHARE = 0.2
# A reading this many times further out than nine tenths of its channel is a code for "missing", such as -9999.
WILD = 60
TOLERANCE_M = 1e-6


class Doubt(IntFlag):
    """Why an estimate cannot be relied on."""

    SPEED = 1
    AMPLITUDE = 2
    DEAD_CHANNEL = 4
    UNFAMILIAR_MOTION = 8
    OTHER_SAMPLING = 16
    FAULTY_CHANNEL = 32
    WEAK_MODEL = 64

    @property
    def words(self) -> str | None:
        return ", ".join(str(doubt.name).lower().replace("_", " ") for doubt in self) or None


@dataclass(frozen=True)
class Window:
    """HISTORY rows of the grid, then the rows to estimate."""

    # NaN before the run began, and where a channel is missing.
    accelerations: Array
    # What lies AHEAD rows further on, times each power of speed, and whether it was surveyed.
    geometry: Array
    is_surveyed: Array
    memory: Memory | None = None

    def remembered(self, key: Hashable, work: Callable[[Array], Array], rows: Array) -> Array:
        return self.memory.of(key, work, rows) if self.memory else work(rows)

    @property
    def rows(self) -> Array:
        return np.arange(HISTORY, len(self.accelerations))


def stretches(positions: Array, step: float) -> list[slice]:
    starts = np.flatnonzero(positions[1:] - positions[:-1] > LONGEST_GAP * step) + 1
    return [slice(*ends) for ends in pairwise([0, *starts, len(positions)])]


def steps_to(positions: Array, origin: float, step: float) -> Array:
    """The number of the last grid point at or before each position."""
    return np.asarray(np.floor((positions - origin + TOLERANCE_M) / step), np.int64)


def _neighbours(grid: Array, positions: Array) -> tuple[Array, Array]:
    """A point on a sample has that sample alone, so that a gap beside it does not spread."""
    after = np.minimum(positions.searchsorted(grid - 2 * TOLERANCE_M), len(positions) - 1)
    return np.where(positions[after] - grid < 2 * TOLERANCE_M, after, after - 1), after


def guesswork(grid: Array, positions: Array, step: float) -> Array:
    """What interpolation's error is in proportion to: 0 on a sample, and 1/4 between two that are a step apart."""
    before, after = _neighbours(grid, positions)
    return np.asarray((grid - positions[before]) * (positions[after] - grid) / step**2)


def resampled(grid: Array, positions: Array, values: Array) -> Array:
    before, after = _neighbours(grid, positions)
    share = (grid - positions[before]) / np.maximum(positions[after] - positions[before], TOLERANCE_M)
    return np.asarray(values[before] + share[:, None] * (values[after] - values[before]))


def with_history(rows: Array) -> Array:
    return np.vstack([np.full((HISTORY, rows.shape[1]), np.nan), rows])


class Inputs:
    """Readings are rows of speed and then each channel, in the feed's units."""

    def fit(self, samples: Samples) -> Self:
        learned, channels = [(recording, rows) for recording, _, rows in samples.by_recording()], samples.channels
        self.step_ = np.array(_step_for([recording.positions[rows] for recording, rows in learned], samples))
        guesses = [
            guesswork(own[0] + self.step * np.arange(steps_to(own[-1:], own[0], self.step)[0] + 1), own, self.step)
            for recording, _ in learned
            for own in (recording.positions[part] for part in stretches(recording.positions, self.step))
        ]
        self.most_guesswork_ = np.array(1.5 * np.quantile(np.concatenate(guesses), 0.98) + 1 / 16)
        matrices = [recording.matrix(channels)[rows] for recording, rows in learned]
        plausible = _plausible(np.vstack(matrices))
        matrices = [_within(matrix, plausible) for matrix in matrices]
        spreads = np.vstack([_recent_spread(matrix) for matrix in matrices if len(matrix) >= RECENT])
        is_alive = (spreads > 0).mean(axis=0) > 0.5
        accelerations, spreads = np.vstack(matrices)[:, is_alive], spreads[:, is_alive]
        usual = np.nanmedian(np.where(spreads > 0, spreads, np.nan), axis=0)
        self.quietest_ = DEAD_SHARE * np.nanquantile(np.where(spreads > usual / 100, spreads, np.nan), 0.005, axis=0)
        self.accelerations_, self.plausible_ = _summary(accelerations), plausible[:, is_alive]

        surveyed = [recording.survey.at(recording.positions[rows], list(GEOMETRY)) for recording, rows in learned]
        geometry, is_known = (np.vstack(part) for part in zip(*surveyed, strict=True))
        is_usual = is_known.sum(axis=0) >= max(0.8 * is_known.sum(axis=0).max(), len(is_known) / 4)
        self.geometry_ = _summary(np.where(is_known, geometry, np.nan)[:, is_usual])
        names = [np.array(channels)[is_alive].tolist(), np.array(list(GEOMETRY))[is_usual].tolist()]
        self.names_ = packed(names)

        speeds = np.concatenate([recording.speeds[rows] for recording, rows in learned])
        has_speed = np.isfinite(speeds).mean() > 0.5
        self.speeds_ = np.nanquantile(speeds, [0.002, 0.998]) if has_speed else np.zeros(0)
        return self

    @cached_property
    def channels(self) -> list[str]:
        return list(unpacked(self.names_)[0])

    @cached_property
    def surveyed(self) -> list[str]:
        return list(unpacked(self.names_)[1])

    @property
    def step(self) -> float:
        return float(self.step_)

    @cached_property
    def speed_varies(self) -> bool:
        return bool(len(self.speeds_) and np.ptp(self.speeds_) > 0.04 * self.speeds_[1])

    def readings(self, recording: Recording) -> Array:
        return self.without_wild(np.column_stack([recording.speeds, recording.matrix(self.channels)]))

    def without_wild(self, readings: Array) -> Array:
        return np.hstack([readings[:, :1], _within(readings[:, 1:], self.plausible_)])

    def without_dead(self, readings: Array) -> Array:
        """All but the first RECENT - 1 rows, with NaN for a channel that has gone quiet."""
        own = readings[RECENT - 1 :].copy()
        own[:, 1:][_recent_spread(readings[:, 1:]) < self.quietest_] = np.nan
        return own

    def window(self, grid: Array, readings: Array, survey: Survey, memory: Memory | None = None) -> Window:
        def inputs(rows: Array) -> Array:
            own = readings[rows]
            return np.column_stack([self.standardised(own), *self.track(grid[rows], self.pace(own[:, 0]), survey)])

        every_row, channels = np.arange(len(grid)), len(self.channels)
        columns = memory.of("inputs", inputs, every_row) if memory else inputs(every_row)
        accelerations, geometry = (
            np.ascontiguousarray(own) for own in (columns[:, :channels], columns[:, channels:-1])
        )
        return Window(accelerations, geometry, columns[:, -1] > 0, memory)

    def standardised(self, readings: Array) -> Array:
        return np.asarray((readings[:, 1:] - self.accelerations_[0]) / self.accelerations_[1], np.float32)

    def pace(self, speeds: Array) -> Array:
        """From -1 at the lowest trained speed to 1 at the highest."""
        if not self.speed_varies:
            return np.zeros(len(speeds))
        return np.asarray(np.nan_to_num(2 * (speeds - self.speeds_.mean()) / np.ptp(self.speeds_)).clip(-1.5, 1.5))

    def track(self, grid: Array, pace: Array, survey: Survey) -> tuple[Array, Array]:
        """Forces rise with speed and resonances move, so geometry also enters times pace and its square."""
        values, is_known = survey.at(grid + AHEAD * self.step, self.surveyed)
        values = (values - self.geometry_[0]) / self.geometry_[1]
        if self.speed_varies:
            values = np.hstack([values, values * pace[:, None], values * (pace[:, None] ** 2 - 1 / 3)])
        return values.astype(np.float32), np.asarray(is_known.all(axis=1) & bool(self.surveyed))

    def doubts(self, window: Window, speeds: Array) -> Array:
        """For the window's rows, from the speeds of all of it."""
        first = HISTORY - RECENT + 1
        is_large = _is_beyond(window.accelerations[first:], self.accelerations_) | (
            self.is_beyond_survey(window.geometry[first:]) & window.is_surveyed[first:]
        )
        doubts = Doubt.AMPLITUDE.value * recent_max(is_large, RECENT).astype(np.int64)
        if len(self.speeds_):
            low, high = self.speeds_ * (1 - SPEED_MARGIN, 1 + SPEED_MARGIN)
            doubts += Doubt.SPEED.value * ~((speeds[HISTORY:] >= low) & (speeds[HISTORY:] <= high))
        return np.asarray(doubts)

    def is_beyond_survey(self, geometry: Array) -> Array:
        return _is_beyond(geometry[:, : len(self.surveyed)], self.geometry_)


def _step_for(positions: Sequence[Array], samples: Samples) -> float:
    service_step = samples.service_step
    step = round(float(np.median(np.concatenate([np.diff(own) for own in positions]))), 6)
    if service_step and service_step > 1.01 * step:
        step = round(service_step, 6)
    elif service_step and step / 2.5 < service_step and (service_step < 0.99 * step or samples.is_service_uneven):
        # Runs in service will fall between grid points. A grid that drifts makes the measured ones do so too.
        step *= 1.003
    return max(FINEST_STEP_M, step)


def _plausible(values: Array) -> Array:
    middle = np.nanmedian(values, axis=0)
    reach = WILD * np.nanquantile(np.abs(values - middle), 0.9, axis=0)
    return np.array([middle - reach, middle + reach])


def _within(values: Array, bounds: Array) -> Array:
    return np.where((values >= bounds[0]) & (values <= bounds[1]), values, np.nan)


def _summary(values: Array) -> Array:
    """Each column's centre and scale, and its lowest and highest allowed value once standardised."""
    centre, scale = np.nanmean(values, axis=0), np.nanstd(values, axis=0)
    scale = np.where(scale > 1e-9, scale, 1)
    low, high = ((extreme(values, axis=0) - centre) / scale for extreme in (np.nanmin, np.nanmax))
    margin = AMPLITUDE_MARGIN * (high - low) + 0.05
    return np.array([centre, scale, low - margin, high + margin])


def _is_beyond(standardised: Array, summary: Array) -> Array:
    return np.asarray(((standardised < summary[2]) | (standardised > summary[3])).any(axis=1))


def _recent_spread(values: Array) -> Array:
    """The mean step between readings, or NaN if any is missing."""
    return recent_mean(np.abs(values[1:] - values[:-1]), RECENT - 1)
