"""Forces from the last few accelerations alone.

A wheelset's forces balance the inertia above them whatever the rails do, so this holds in flange contact too. It
also serves where channels are missing, by solving again without them.
"""

from typing import Self

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.inputs import Window
from railhouse.safety.lessons import Lessons
from railhouse.safety.ridge import products, solved
from railhouse.safety.series import lagged

LAGS = range(4)
# For each sample. It keeps channels that nearly repeat each other from cancelling in large weights.
PENALTY = 1e-3
_REMEMBERED = 512


class Balance:
    def __init__(self) -> None:
        self._solutions: dict[bytes, tuple[Array, Array]] = {}

    def fit(self, lessons: Lessons) -> Self:
        window = lessons.window
        rows = window.rows[np.isfinite(_features(window, window.rows)).all(axis=1)]
        grams, moments, squares = [], [], []
        for labels in lessons.labels.T:
            own = rows[np.isfinite(labels[rows])]
            gram, moment = products(lambda chunk: _features(window, chunk), own, labels[:, None])
            count = max(len(own), 1)
            grams.append(gram / count)
            moments.append(moment[:, 0] / count)
            squares.append(np.mean(labels[own] ** 2) if len(own) else 1)
        self.grams_, self.moments_, self.squares_ = np.array(grams), np.array(moments), np.array(squares)

        # How each channel follows from the moments before. What does not is a surprise.
        channels = window.accelerations.shape[1]
        gram = self.grams_[self.grams_[:, -1, -1].argmax()]
        self.expected_ = solved(gram[channels:, channels:], gram[channels:, :channels], PENALTY)
        left = np.diag(gram[:channels, :channels] - gram[:channels, channels:] @ self.expected_)
        self.surprise_ = np.sqrt(left.clip(0) + 1e-6)
        return self

    def estimate(self, window: Window, rows: Array) -> tuple[Array, Array]:
        """Estimates, and the variance that missing inputs add to their errors."""
        return self._solved(_features(window, rows))

    def instant(self, accelerations: Array) -> tuple[Array, Array]:
        """Estimates from one row each, and the variance of their errors."""
        unknown = np.full((len(accelerations), accelerations.shape[1] * (len(LAGS) - 1)), np.nan)
        values, added = self._solved(np.hstack([accelerations, unknown]))
        return values, added + self._solution(np.ones(self.moments_.shape[1] - 1, bool))[1].clip(0)

    def _solved(self, features: Array) -> tuple[Array, Array]:
        is_known = np.isfinite(features)
        whole, least = self._solution(np.ones(features.shape[1], bool))
        values, added = features @ whole[:-1] + whole[-1], np.zeros((len(features), len(least)))
        if is_known.all():
            return values, added
        groups: dict[bytes, list[int]] = {}
        for row in np.flatnonzero(~is_known.all(axis=1)):
            groups.setdefault(is_known[row].tobytes(), []).append(int(row))
        for own in groups.values():
            weights, variance = self._solution(is_known[own[0]])
            values[own], added[own] = features[own][:, is_known[own[0]]] @ weights[:-1] + weights[-1], variance - least
        return values, added.clip(0)

    def surprise(self, window: Window, rows: Array) -> Array:
        """For each channel, in units of its usual size. 0 where it cannot be told."""
        features, channels = _features(window, rows), len(self.surprise_)
        surprise = features[:, :channels] - features[:, channels:] @ self.expected_[:-1] - self.expected_[-1]
        return np.where(np.isnan(surprise), 0, surprise / self.surprise_)

    def _solution(self, is_known: Array) -> tuple[Array, Array]:
        if (key := is_known.tobytes()) not in self._solutions:
            if len(self._solutions) > _REMEMBERED:
                self._solutions.clear()
            kept = np.flatnonzero(np.append(is_known, True))
            grams, moments = self.grams_[:, kept[:, None], kept], self.moments_[:, kept]
            weights = np.linalg.solve(grams + PENALTY * np.eye(len(kept)), moments[..., None])[..., 0]
            self._solutions[key] = weights.T, self.squares_ - (weights * moments).sum(axis=1)
        return self._solutions[key]


def _features(window: Window, rows: Array) -> Array:
    return lagged(window.accelerations, LAGS, rows)
