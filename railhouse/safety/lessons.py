"""Measured stretches on a model's grid, laid end to end to learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.inputs import RECENT, Inputs, Window, resampled, steps_to, stretches, with_history
from railhouse.safety.recordings import Recording

FOLDS = 4
LONGEST_BLOCK_M = 100


@dataclass(frozen=True)
class Lessons:
    """Every array has a row for each row of the window, in which each stretch follows its own empty history."""

    window: Window
    # NaN where not measured.
    labels: Array
    # Runs over the same track repeat its irregularities, so a fold is made of places and never of runs.
    folds: Array
    grid: Array
    covered_m: int

    @classmethod
    def of(cls, inputs: Inputs, measured: Sequence[tuple[Recording, Array]]) -> "Lessons":
        """From recordings, each with a label for every sample."""
        parts = [part for recording, labels in measured for part in _parts(inputs, recording, labels)]
        accelerations, geometry, is_surveyed, labels, grid = map(np.concatenate, zip(*parts, strict=True))
        places = np.abs(grid)
        covered_m = len(np.unique(places[np.isfinite(labels).any(axis=1)].round()))
        blocks = places // min(LONGEST_BLOCK_M, covered_m / (3 * FOLDS))
        return cls(
            Window(accelerations, geometry, is_surveyed), labels, blocks.astype(np.int64) % FOLDS, grid, covered_m
        )

    @property
    def is_measured(self) -> Array:
        return np.asarray(np.isfinite(self.labels).any(axis=1))


def _parts(inputs: Inputs, recording: Recording, labels: Array) -> Iterator[tuple[Array, ...]]:
    readings = inputs.readings(recording)
    for own in stretches(recording.positions, inputs.step):
        positions, is_measured = recording.positions[own], np.isfinite(labels[own]).any(axis=1)
        if not is_measured.any():
            continue
        count = steps_to(positions[is_measured][-1:], positions[0], inputs.step)[0] + 1
        grid = positions[0] + inputs.step * np.arange(count)
        known, wanted = (with_history(resampled(grid, positions, values[own])) for values in (readings, labels))
        known[RECENT - 1 :] = inputs.without_dead(known)
        grid = positions[0] + inputs.step * np.arange(count - len(known), count)
        window = inputs.window(grid, known, recording.survey)
        yield window.accelerations, window.geometry, window.is_surveyed, wanted, grid
