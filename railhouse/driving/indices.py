"""Scores of a clustering: against labels, and the paper's six that need none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist, pdist

from railhouse.driving.rivals import PAPER_PROFILES, Scaled, profiles
from railhouse.driving.runs import NO_LABEL, NO_MODE
from railhouse.learning.backtest import Score, score
from railhouse.learning.examples import Examples
from railhouse.learning.metrics import confusion, ratio
from railhouse.learning.task import Array, Metric

# The Dunn index looks at every pair.
MOST_INDEXED_RUNS = 600


def _against_labels(name: str, of_counts: Callable[[Array, float], float]) -> Metric:
    """The mean over sections, since pooling them would reward telling sections apart. No mode counts as one more."""

    def compute(labels: Array, prepared: Array, weights: Array) -> float:
        (sections, modes), weights, total = prepared, weights * (labels != NO_LABEL), 0.0
        for section in np.unique(sections[weights > 0]):
            own = (sections == section) & (weights > 0)
            counts = confusion(labels[own], modes[own], max(labels[own].max(), modes[own].max()) + 1, weights[own])
            total += counts.sum() * of_counts(counts, weights[own] @ weights[own])
        return ratio(total, weights.sum())

    return Metric(name, compute, prepare=lambda runs, modes: np.array([runs.columns["group"], modes - NO_MODE]))


# These take weights, which scikit-learn's do not.
def _adjusted_rand(counts: Array, own_pairs: float) -> float:
    """A run that is drawn twice makes no pair with itself."""
    both, first, second, every = ((each**2).sum() - own_pairs for each in (counts, *map(counts.sum, (0, 1, None))))
    chance = first * second / max(every, 1)
    return ratio(both - chance, (first + second) / 2 - chance) if first + second > 2 * chance else 1


def _mutual_information(counts: Array, _: float) -> float:
    shares = [each[each > 0] / counts.sum() for each in (counts, counts.sum(axis=0), counts.sum(axis=1))]
    both, first, second = (-(each * np.log(each)).sum() for each in shares)
    return float(2 * (1 - both / (first + second))) if first + second > 1e-12 else 1


AGAINST_LABELS = [
    _against_labels("ari", _adjusted_rand),
    _against_labels("nmi", _mutual_information),
    _against_labels("cluster_accuracy", lambda counts, _: float(counts.max(axis=0).sum() / counts.sum())),
]


class Layout:
    """Runs in the paper's scaled profiles. Every method is scored there, since these indices move with the space."""

    def __init__(self, rows: Array, modes: Array) -> None:
        self.is_kept = modes != NO_MODE
        self.rows, self.modes = rows[self.is_kept].astype(np.float64), modes[self.is_kept]
        self._last: tuple[Array, Clusters] | None = None

    def weighted(self, weights: Array) -> "Clusters":
        """All six indices of a resample share its centres."""
        if not self._last or self._last[0] is not weights:
            self._last = weights, Clusters(self, weights[self.is_kept])
        return self._last[1]

    @cached_property
    def norms(self) -> Array:
        return np.asarray((self.rows**2).sum(axis=1))

    @cached_property
    def pairs(self) -> list[tuple[Array, Array, Array]]:
        """The nearest pairs across modes and the furthest within one, each as two rows and their distance."""
        first, second = np.triu_indices(len(self.rows), 1)
        distances, is_within = pdist(self.rows), self.modes[first] == self.modes[second]
        order = np.argsort(distances)
        ranked = order[~is_within[order]][:2000], order[is_within[order]][::-1][:2000]
        return [(first[own], second[own], distances[own]) for own in ranked]


@dataclass(frozen=True)
class Clusters:
    layout: Layout
    weights: Array

    @cached_property
    def shares(self) -> Array:
        """Of each mode's weight, as [modes, runs]."""
        members = (self.layout.modes == np.unique(self.layout.modes[self.weights > 0])[:, None]) * self.weights
        return np.asarray(members / members.sum(axis=1, keepdims=True))

    @cached_property
    def centres(self) -> Array:
        return np.asarray(self.shares @ self.layout.rows)

    @cached_property
    def squares(self) -> Array:
        """Squared distances, as [modes, runs]."""
        rows, centres = self.layout.rows, self.centres
        return np.asarray(self.layout.norms - 2 * centres @ rows.T + (centres**2).sum(axis=1)[:, None]).clip(0)

    def scatters(self) -> Array:
        return np.asarray((self.shares * np.sqrt(self.squares)).sum(axis=1))

    def dunn(self) -> float:
        found = [
            own[(self.weights[first] > 0) & (self.weights[second] > 0)] for first, second, own in self.layout.pairs
        ]
        return ratio(found[0][0], found[1][0]) if all(map(len, found)) else np.nan

    def l_value(self) -> float:
        members, total = (self.shares > 0) * self.weights, self.weights.sum()
        between = members.sum(axis=1) @ ((self.centres - self.weights @ self.layout.rows / total) ** 2).sum(axis=1)
        return ratio(between * (total - len(members)), (members * self.squares).sum() * (len(members) - 1))

    def davies_bouldin(self) -> float:
        apart, scatters = (
            cdist(self.centres, self.centres) + np.diag(np.full(len(self.centres), np.inf)),
            self.scatters(),
        )
        return float(((scatters[:, None] + scatters) / apart.clip(1e-12)).max(axis=1).mean())


def _layout(runs: Examples, modes: Array) -> Any:
    return Layout(Scaled(profiles(PAPER_PROFILES)).fit(runs).of(runs), modes)


def _internal(name: str, of: Callable[[Clusters], float], is_loss: bool = False) -> Metric:
    def compute(_: Array, layout: Any, weights: Array) -> float:
        clusters = layout.weighted(weights)
        return float(of(clusters)) if len(np.unique(layout.modes[clusters.weights > 0])) > 1 else np.nan

    return Metric(name, compute, is_loss, _layout)


DUNN = _internal("dunn", Clusters.dunn)
INTERNAL = [
    DUNN,
    # The paper halves the mean distance between centres.
    _internal("separation", lambda own: pdist(own.centres).mean() / 2),
    _internal("l_value", Clusters.l_value),
    _internal("min_centroid_distance", lambda own: pdist(own.centres).min() ** 2),
    _internal("compactness", lambda own: own.scatters().mean(), is_loss=True),
    _internal("davies_bouldin", Clusters.davies_bouldin, is_loss=True),
]


def indexed(runs: Examples, modes: Array) -> tuple[Examples, Array]:
    """The runs that the internal indices are taken over, and their modes."""
    some = np.arange(min(len(runs), MOST_INDEXED_RUNS))
    return runs[some], modes[some]


def scores_of(method: str, protocol: str, groups: Sequence[Examples], modes: Sequence[Array]) -> Iterator[Score]:
    """Against the labels of all those groups of runs, and by the indices in the first."""
    pooled = {name: np.concatenate([runs.columns[name] for runs in groups]) for name in ("unit", "label")}
    pooled["group"] = np.repeat(np.arange(len(groups)), [len(runs) for runs in groups])
    yield from score(method, protocol, AGAINST_LABELS, Examples(pooled), np.concatenate(modes))
    yield from score(method, protocol, INTERNAL, *indexed(groups[0], modes[0]))
    counts = {"modes": len(set(modes[0]) - {NO_MODE}), "unassigned_share": np.mean(modes[0] == NO_MODE)}
    yield from (Score(method, protocol, name, *[float(value)] * 3) for name, value in counts.items())
