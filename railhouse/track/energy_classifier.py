"""The paper's method (sections 4.2 and 4.3): the most discriminative positions, two components, and k-NN."""

from typing import Self

import numpy as np
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from railhouse.learning.persistence import nested, packed, unnested, unpacked
from railhouse.learning.task import Array
from railhouse.track.profiles import SectionExamples

POSITIONS, COMPONENTS, MOST_NEIGHBOURS = 50, 2, 15


class EnergyFeatures:
    """Of profiles as [samples, axes, metres]. The axes are concatenated."""

    def fit(self, profiles: Array, labels: Array) -> Self:
        apart = sum(
            np.abs(profiles[labels == label].mean(axis=0) - profiles.mean(axis=0)) for label in np.unique(labels)
        )
        self.positions_ = np.argsort(-np.asarray(apart), axis=1, kind="stable")[:, :POSITIONS]
        chosen = self._chosen(profiles)
        with np.errstate(invalid="ignore", divide="ignore"):
            components = PCA(min(COMPONENTS, len(chosen)), svd_solver="full").fit(chosen)
        self.mean_, self.components_ = components.mean_, components.components_
        return self

    def transform(self, profiles: Array) -> Array:
        return np.asarray((self._chosen(profiles) - self.mean_) @ self.components_.T)

    def _chosen(self, profiles: Array) -> Array:
        return np.take_along_axis(profiles, self.positions_[None], axis=2).reshape(len(profiles), -1).astype(np.float64)


def best_k(points: Array, labels: Array) -> int:
    """By leave-one-out cross-validation, which one search gives for every k."""
    if (most := min(MOST_NEIGHBOURS, len(points) - 1)) < 2:
        return 1
    classes = np.unique(labels, return_inverse=True)[1]
    votes = np.eye(classes.max() + 1)[classes[NearestNeighbors(n_neighbors=most).fit(points).kneighbors()[1]]].cumsum(
        axis=1
    )
    accuracy = (votes.argmax(axis=2) == classes[:, None]).mean(axis=0)
    return most - int(accuracy[::-1].argmax())


class EnergyKnn:
    def __init__(self) -> None:
        self.features_ = EnergyFeatures()

    def fit(self, profiles: Array, labels: Array) -> Self:
        self.points_, self.labels_ = self.features_.fit(profiles, labels).transform(profiles), labels
        self.k_ = np.array([best_k(self.points_, labels)])
        return self

    def share(self, profiles: Array) -> Array:
        """Of each profile's neighbours that needed work."""
        nearest = (
            NearestNeighbors(n_neighbors=int(self.k_[0]))
            .fit(self.points_)
            .kneighbors(self.features_.transform(profiles))[1]
        )
        return np.asarray(self.labels_[nearest].mean(axis=1))


class SiteClassifiers:
    """One for each site that has been worked on, as in the paper, and one of all sites for the others."""

    def fit(self, examples: SectionExamples, labels: Array) -> Self:
        sample_of, places, profiles = examples.latest_profiles()
        needs = (np.bincount(sample_of, labels) > 0).astype(np.int64)
        worked = [place for place in np.unique(places) if np.bincount(needs[places == place], minlength=2).min() >= 2]
        own = [EnergyKnn().fit(profiles[places == place], needs[places == place]) for place in worked]
        self.places_, self.classifiers_ = (
            packed([examples.places[at] for at in worked]),
            nested([EnergyKnn().fit(profiles, needs), *own]),
        )
        return self

    def decision_function(self, examples: SectionExamples) -> Array:
        sample_of, places, profiles = examples.latest_profiles()
        numbers = {tuple(place): number for number, place in enumerate(unpacked(self.places_), start=1)}
        chosen, shares = np.array([numbers.get(examples.places[at], 0) for at in places]), np.zeros(len(places))
        for number in np.unique(chosen):
            shares[chosen == number] = unnested(self.classifiers_, number, EnergyKnn()).share(
                profiles[chosen == number]
            )
        return np.log(np.column_stack([1 - shares, shares]) + 0.05)[sample_of]
