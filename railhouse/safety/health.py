"""Accelerometers that still move but no longer tell the truth: too weak, only noise, or clipped."""

from typing import Self

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.inputs import HISTORY, Window
from railhouse.safety.series import recent_mean

SPAN = 200
# How far each symptom may pass the worst in training: two logarithms and a share.
MARGINS = np.array([[0.45], [0.3], [0.03]])


class Health:
    def fit(self, window: Window) -> Self:
        symptoms = _symptoms(window)
        symptoms = symptoms[np.isfinite(symptoms).all(axis=(1, 2))]
        self.worst_ = symptoms.max(axis=0) + MARGINS if len(symptoms) else np.array(np.inf)
        return self

    def is_faulty(self, window: Window) -> Array:
        """For the window's rows."""
        return np.asarray((_symptoms(window) > self.worst_).any(axis=(1, 2)))


def _symptoms(window: Window) -> Array:
    """As [rows, symptoms, channels]: how quiet beside the others, how jagged, and how often stuck on one value."""

    def moves(rows: Array) -> Array:
        own = window.accelerations[rows[0] - 2 : rows[-1] + 1]
        steps = own[1:] - own[:-1]
        return np.concatenate([np.abs(steps[1:]), np.abs(steps[1:] - steps[:-1]), steps[1:] == 0], axis=1)

    recent = window.remembered("moves", moves, np.arange(HISTORY - SPAN + 1, len(window.accelerations)))
    symptoms = recent_mean(recent, SPAN).reshape(-1, 3, window.accelerations.shape[1])
    spread, bend = np.log(symptoms[:, 0] + 1e-6), np.log(symptoms[:, 1] + 1e-6)
    symptoms[:, 0], symptoms[:, 1] = spread.mean(axis=1, keepdims=True) - spread, bend - spread
    return np.asarray(symptoms)
