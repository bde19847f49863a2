"""Our method: modes of any number and size, with unusual runs left out."""

from typing import Self

import numpy as np
from scipy.spatial.distance import cdist

from railhouse.driving.runs import NO_MODE
from railhouse.driving.shapes import Shapes
from railhouse.driving.traits import ZONES, Traits
from railhouse.driving.valleys import merged, pieces_of, split
from railhouse.learning.examples import Examples
from railhouse.learning.task import Array

DIMENSIONS, MOST_PIECES, ROUNDS, TRIED_LOADS = 30, 70, 3, 7
FEWEST_RUNS, RAREST_SHARE = 6, 0.003
# A group whose runs are this many times further from each other than usual is only a heap of odd runs.
DIFFUSE = 2
# On retraining, new modes may take at most this share of the runs from the modes that they had.
MOST_MOVED = 0.025
# How far apart load alone can put two groups, for each unit of its logarithm.
FURTHEST_BY_LOAD = 6


class Railhouse:
    def __init__(self, seed: int) -> None:
        self.seed, self.traits_, self.shapes_ = seed, Traits(), Shapes()

    def fit(self, runs: Examples, _labels: Array) -> Self:
        if (has_load := np.isfinite(runs.columns["tonnage_t"])).mean() >= 0.5:
            runs = runs[has_load]
        else:
            runs = runs.with_columns({"tonnage_t": np.full(len(runs), np.nan)})
        traits, loads = self.traits_.fit(runs).of(runs), self.traits_.load(runs)
        rows, columns = _complete(traits)
        traits, loads, runs = traits[rows], loads[rows], runs[rows]
        modes = _found(traits[:, columns], loads, self.seed)
        for _ in range(ROUNDS):
            modes = _sizeable(self.shapes_.fit(traits, loads, modes).modes(traits, loads)[0])
        if (runs.columns["earlier_mode"] != NO_MODE).mean() > 0.1:
            modes = _sizeable(_added_to(runs.columns["earlier_mode"], runs.columns["is_old"], modes))
        self.shapes_.fit(traits, loads, modes)
        return self

    def forecast(self, runs: Examples) -> Array:
        """A run of unknown tonnage takes the one that fits it best."""
        modes, (low, _, high) = self._best(runs)[0], self.traits_.loads_
        if high > low and len(unknown := runs[is_unknown := np.isnan(runs.columns["tonnage_t"])]):
            loads = np.exp(np.linspace(low, high, TRIED_LOADS))
            tried = np.array(
                [self._best(unknown.with_columns({"tonnage_t": np.full(len(unknown), load)})) for load in loads]
            )
            modes[is_unknown] = tried[tried[:, 1].argmax(axis=0), 0, np.arange(len(unknown))]
        return modes

    def _best(self, runs: Examples) -> tuple[Array, Array]:
        return self.shapes_.modes(self.traits_.of(runs), self.traits_.load(runs))


def _complete(traits: Array) -> tuple[Array, Array]:
    """The most columns that two fifths of the runs have all of, and those runs."""
    is_blank = np.isnan(traits)
    for most in np.unique(is_blank.sum(axis=0))[::-1]:
        columns = is_blank.sum(axis=0) <= most
        if (rows := ~is_blank[:, columns].any(axis=1)).mean() >= 0.4:
            return np.asarray(rows), columns
    return np.ones(len(traits), bool), columns


def _found(traits: Array, loads: Array, seed: int) -> Array:
    centred = np.nan_to_num(traits)
    points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -DIMENSIONS:]
    parts = _without_diffuse(centred[:, :ZONES], merged(points, pieces_of(points, MOST_PIECES, seed)))
    parts = _without_diffuse(centred[:, :ZONES], [own for rows in parts for own in split(points, rows, seed)])
    groups = np.full(len(points), NO_MODE)
    for number, rows in enumerate(parts):
        groups[rows] = number if len(rows) >= FEWEST_RUNS / 2 else NO_MODE
    return _sizeable(_across_loads(points, loads, groups))


def _sizeable(groups: Array) -> Array:
    """Numbered from 0, without those that are too small. If none is left, all runs are one mode."""
    names, counts = np.unique(groups[groups != NO_MODE], return_counts=True)
    names = names[counts >= max(FEWEST_RUNS, RAREST_SHARE * len(groups))]
    return np.where(np.isin(groups, names), np.searchsorted(names, groups), NO_MODE if len(names) else 0)


def _without_diffuse(speeds: Array, groups: list[Array]) -> list[Array]:
    some = [speeds[np.sort(rows)[: 2 * FEWEST_RUNS]] for rows in groups]
    spreads = [np.median(np.sort(cdist(own, own))[:, :2].max(axis=1)) for own in some]
    usual = np.median(np.repeat(spreads, list(map(len, groups))))
    return [rows for rows, spread in zip(groups, spreads, strict=True) if spread <= DIFFUSE * usual + 1]


def _across_loads(points: Array, loads: Array, groups: Array) -> Array:
    """Joins groups of light trains to their counterparts among heavy ones."""
    groups = groups.copy()
    while len(names := np.unique(groups[groups != NO_MODE])) > 1:
        centres = np.array([points[groups == name].mean(axis=0) for name in names])
        low, high = np.array([np.quantile(loads[groups == name], [0.1, 0.9]) for name in names]).T
        distances, apart = cdist(centres, centres), np.abs((low + high)[:, None] - (low + high)) / 2
        loads_overlap = (high[:, None] >= low) & (low[:, None] <= high)
        distances[loads_overlap | (distances > FURTHEST_BY_LOAD * apart)] = np.inf
        one, other = np.unravel_index(distances.argmin(), distances.shape)
        # A counterpart is no further off than the nearest of the other modes, give or take.
        nearest = np.sort(cdist(centres[[one, other]], centres), axis=1)[:, 1].max()
        if distances[one, other] > 1.5 * nearest:
            break
        groups[groups == names[other]] = names[one]
    return groups


def _added_to(earlier: Array, is_old: Array, found: Array) -> Array:
    """The earlier modes, with those found now that none of them stands for."""
    modes, budget = earlier.copy(), MOST_MOVED * len(found)
    heirs = {np.bincount(found[earlier == mode] + 1).argmax() - 1 for mode in np.unique(earlier[earlier != NO_MODE])}
    is_placed = is_old & (earlier != NO_MODE)
    costs = {mode: (is_placed & (found == mode)).sum() for mode in range(found.max() + 1) if mode not in heirs}
    for mode in sorted(costs, key=costs.__getitem__):
        if (budget := budget - costs[mode]) >= 0:
            modes[found == mode] = earlier.max() + 1 + mode
    return modes
