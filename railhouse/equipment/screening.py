"""Which of hundreds of measures move before a fault type, when it has only tens of episodes to show it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import rankdata

from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.windows import VIEWS, Measure
from railhouse.learning.task import Array

SHIFTS = len(VIEWS) - 1
MOST_IN_WARNING, MOST_INPUTS = 8, 30
# In standard errors.
WEAK, STRONG = 1.5, 3


@dataclass(frozen=True)
class Choice:
    # The measures whose shifts add up to the type's warning, with signed weights.
    warning: list[tuple[Measure, float]]
    # Single views for the type's own trees, with the sign in which they raise the risk, and their usual value.
    inputs: list[tuple[Measure, int, int, float]]

    @property
    def measures(self) -> list[Measure]:
        return [measure for measure, _ in self.warning] + [measure for measure, *_ in self.inputs]


def screen(examples: FleetExamples, labels: Array, horizon_days: int) -> dict[str, Choice]:
    measures, by_type = examples.fleet.measures(examples.cut_offs.max()), examples.by_type()
    days, day_of = np.unique(examples.train_days, return_inverse=True)
    is_before = np.array([np.bincount(day_of[rows], labels[rows], len(days)) for rows in by_type.values()])
    counts = is_before.sum(axis=1)
    means_before = (is_before / np.maximum(counts, 1)[:, None]).astype(np.float32)
    effects, usual = [], np.zeros((len(measures), len(VIEWS)))
    for view, own in zip(examples.fleet.views(measures), usual, strict=True):
        levels = view[days, SHIFTS]
        own[SHIFTS] = np.nanmedian(levels) if not np.isnan(levels).all() else 0
        effects.append(_effects(np.where(np.isnan(view[days]), own, view[days]), means_before))
    effects_by_type = np.reshape(effects, (len(measures), len(by_type), 2, len(VIEWS))).swapaxes(0, 1)
    # One episode makes a positive example of each of the days before it.
    return {
        fault_type: _chosen(measures, own * np.sqrt(count / horizon_days), usual)
        for fault_type, own, count in zip(by_type, effects_by_type, counts, strict=True)
    }


def _chosen(measures: Sequence[Measure], evidence: Array, usual: Array) -> Choice:
    of_shifts = evidence[..., :SHIFTS].mean(axis=2)
    strength, sign = of_shifts.max(axis=1), 1 - 2 * of_shifts.argmax(axis=1)
    chosen = [at for at in np.argsort(-strength, kind="stable")[:MOST_IN_WARNING] if strength[at] > WEAK]
    weights = (strength[chosen] - WEAK + 0.3) ** 3
    warning = [
        (measures[at], float(sign[at] * weight / np.linalg.norm(weights)))
        for at, weight in zip(chosen, weights, strict=True)
    ]

    best = evidence.max(axis=1)
    inputs = [
        (measures[at], int(view), int(1 - 2 * evidence[at, :, view].argmax()), float(usual[at, view]))
        for at, view in (divmod(flat, len(VIEWS)) for flat in np.argsort(-best, axis=None, kind="stable")[:MOST_INPUTS])
        if best[at, view] > STRONG
    ]
    return Choice(warning, inputs)


def _effects(view: Array, means_before: Array) -> Array:
    """Effect sizes as [types, rise or fall, VIEWS]. Only shifts beyond the ordinary count, and levels by rank."""
    shifts, level = view[:, :SHIFTS], view[:, SHIFTS]
    rank = np.sqrt(12) * (rankdata(level) / len(level) - 0.5)
    values = np.column_stack([(shifts - 1).clip(0, 3), rank, (-shifts - 1).clip(0, 3), -rank]).astype(np.float32)
    before = means_before @ values
    variance = (values.var(axis=0) + (means_before @ values**2 - before**2).clip(0)) / 2
    effects = ((before - values.mean(axis=0)) / (np.sqrt(variance) + 0.02)).reshape(-1, 2, len(VIEWS))
    # A shift lasts days and a level weeks, so each episode says more of a shift.
    return np.asarray(effects * np.sqrt([2] * SHIFTS + [1]))
