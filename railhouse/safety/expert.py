"""A measure's waveform from one set of inputs: ridge on their lags, and a causal network on what that leaves."""

from collections.abc import Callable
from typing import Self

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety import network
from railhouse.safety.inputs import AHEAD, HISTORY, Window
from railhouse.safety.lessons import FOLDS, Lessons
from railhouse.safety.ridge import cross_fitted
from railhouse.safety.series import lagged, recent_max

ACCELERATION_LAGS = np.array([*range(24), *range(24, 97, 4)])
GEOMETRY_LAGS = np.array([*range(28), *range(28, 64, 2), *range(64, 201, 4)])
# Geometry further back than this matters too little to do without the rest for its sake.
NEAR_GEOMETRY = AHEAD + 48
FEWEST_ROWS = 600
CHUNK = 2048


def in_chunks(work: Callable[[Array], Array], rows: Array) -> Array:
    return np.concatenate([work(rows[start : start + CHUNK]) for start in range(0, len(rows), CHUNK)], axis=-2)


class Expert:
    """Its members each leave out one fold, whose errors calibrate the bounds. Their mean serves."""

    def __init__(self, feels: bool, sees: bool, width: int, most_steps: int, seed: int) -> None:
        self.feels, self.sees, self.width, self.most_steps, self.seed = feels, sees, width, most_steps, seed
        self.linear_: Array | None = None
        self.network_: dict[str, Array] = {}

    def fit(self, lessons: Lessons) -> Self:
        """It stays unfitted unless every measure has enough samples with its inputs."""
        window = lessons.window
        rows = window.rows[self.has_inputs(window, window.rows) & lessons.is_measured[HISTORY:]]
        if np.isfinite(lessons.labels[rows]).sum(axis=0).min() < FEWEST_ROWS:
            return self
        self.linear_ = cross_fitted(
            lambda own: np.hstack(self._features(window, own)), rows, lessons.labels, lessons.folds
        )
        linear = np.zeros((FOLDS, *lessons.labels.shape), np.float32)
        linear[:, HISTORY:] = in_chunks(lambda own: self.linear(window, own), window.rows)
        left = np.full_like(linear, np.nan)
        left[:, rows] = lessons.labels[rows] - linear[:, rows]
        left[lessons.folds == np.arange(FOLDS)[:, None]] = np.nan
        self.scale_ = np.nanstd(left, axis=(0, 1)) + 1e-6
        members, steps = np.arange(FOLDS)[:, None], int(np.clip(len(rows) / 50_000, 0.1, 1) * self.most_steps)
        self.network_ = network.trained(
            lambda own: np.concatenate([self._signals(window, own), linear[members, own]], axis=2),
            left / self.scale_,
            self.width,
            steps,
            self.seed,
        )
        # A network that only learned its runs by heart is turned down. The mean of the members deserves a little more.
        plain, added = served(self.members(window, window.rows), lessons.folds[HISTORY:])[:, rows - HISTORY]
        left = lessons.labels[rows] - plain
        trust = np.nansum(left * added, axis=0) / (np.nansum(added**2 + 0 * left, axis=0) + 1e-12)
        self.scale_ *= (1.3 * trust).clip(0, 1).astype(np.float32)
        return self

    @property
    def is_fitted(self) -> bool:
        return self.linear_ is not None

    def has_inputs(self, window: Window, rows: Array) -> Array:
        """For consecutive rows."""
        has_inputs = np.ones(len(rows), bool)
        if self.feels:
            is_missing = np.isnan(window.accelerations[rows[0] - ACCELERATION_LAGS[-1] : rows[-1] + 1])
            has_inputs &= ~recent_max(is_missing, int(ACCELERATION_LAGS[-1]) + 1).any(axis=1)
        if self.sees:
            has_inputs &= ~recent_max(~window.is_surveyed[rows[0] - NEAR_GEOMETRY : rows[-1] + 1], NEAR_GEOMETRY + 1)
        return has_inputs

    def linear(self, window: Window, rows: Array) -> Array:
        """For consecutive rows, as [members, rows, measures]."""
        return window.remembered((self, "linear"), lambda own: self._linear(window, own), rows)

    def _linear(self, window: Window, rows: Array) -> Array:
        assert self.linear_ is not None
        weights, start = self.linear_.reshape(len(self.linear_), -1), 0
        flat = weights[-1:].repeat(len(rows), axis=0)
        for part in self._features(window, rows):
            flat += part @ weights[start : (start := start + part.shape[1])]
        return flat.reshape(len(rows), *self.linear_.shape[1:]).swapaxes(0, 1)

    def members(self, window: Window, rows: Array) -> Array:
        """For consecutive rows, the linear part and the network's, as [2, members, rows, measures]."""

        def parts(own: Array) -> Array:
            reached = np.arange(own[0] - network.REACH, own[-1] + 1)
            linear, signals = self.linear(window, reached), self._signals(window, reached)
            inputs = np.concatenate([signals[None].repeat(FOLDS, axis=0), linear], axis=2)
            return np.array([linear[:, network.REACH :], network.forward(self.network_, inputs) * self.scale_])

        return window.remembered((self, "members"), lambda own: in_chunks(parts, own), rows)

    def _features(self, window: Window, rows: Array) -> list[Array]:
        parts = [lagged(window.geometry, GEOMETRY_LAGS, rows)] if self.sees else []
        if self.feels:
            first, end = (rows.min() - ACCELERATION_LAGS[-1], rows.max() + 1) if len(rows) else (0, 1)
            parts.append(lagged(_filled(window.accelerations[first:end]), ACCELERATION_LAGS, rows - first))
        return parts

    def _signals(self, window: Window, rows: Array) -> Array:
        parts = [_filled(window.accelerations[rows])] if self.feels else []
        if self.sees:
            parts += [window.geometry[rows], 3 * (window.geometry[rows] - window.geometry[rows - 1])]
        return np.concatenate(parts, axis=-1)


def _filled(values: Array) -> Array:
    return np.where(np.isnan(values), 0, values)


def served(members: Array, folds: Array | None) -> Array:
    """The members' mean, or for each row the member that did not learn from it."""
    return np.asarray(members.sum(axis=-3) / FOLDS if folds is None else members[..., folds, np.arange(len(folds)), :])
