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
        symptoms = _symptoms(window.accelerations)
        symptoms = symptoms[np.isfinite(symptoms).all(axis=(1, 2))]
        self.worst_ = symptoms.max(axis=0) + MARGINS if len(symptoms) else np.array(np.inf)
        return self

    def is_faulty(self, window: Window) -> Array:
        """For the window's rows."""
        return np.asarray((_symptoms(window.accelerations) > self.worst_).any(axis=(1, 2)))


def _symptoms(accelerations: Array) -> Array:
    """As [rows, symptoms, channels]: how quiet beside the others, how jagged, and how often stuck on one value."""
    steps = np.diff(accelerations[HISTORY - SPAN - 1 :], axis=0)
    series = np.hstack([np.abs(steps[1:]), np.abs(np.diff(steps, axis=0)), steps[1:] == 0])
    spread, bend, stuck = np.hsplit(recent_mean(series, SPAN), 3)
    spread, bend = np.log(spread + 1e-6), np.log(bend + 1e-6)
    return np.stack([spread.mean(axis=1, keepdims=True) - spread, bend - spread, stuck], axis=1)
