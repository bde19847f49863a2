"""The paper's other classifiers (section 4.3). Each is fitted to profiles, and then tells the classes of others."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.svm import SVC

from railhouse.learning.task import Array
from railhouse.track.energy_classifier import EnergyFeatures, best_k

# Takes training points, their labels, and points to classify.
Classify = Callable[[Array, Array, Array], Array]


def knn(points: Array, labels: Array, new: Array) -> Array:
    return np.asarray(KNeighborsClassifier(best_k(points, labels)).fit(points, labels).predict(new))


def commonest(points: Array, labels: Array, new: Array) -> Array:
    return np.full(len(new), np.bincount(labels).argmax())


def _tuned(model: Any, grid: dict[str, list[float]], points: Array, labels: Array, new: Array) -> Array:
    if (folds := min(5, np.bincount(labels, minlength=2).min())) < 2:
        return commonest(points, labels, new)
    scale = points.std() + 1e-12
    return np.asarray(
        GridSearchCV(model, grid, cv=StratifiedKFold(folds)).fit(points / scale, labels).predict(new / scale)
    )


logistic = partial(_tuned, LogisticRegression(), {"C": [0.1, 0.62, 10]})
svm = partial(_tuned, SVC(), {"C": [1, 10], "gamma": [0.01, 0.1, 1]})


def _bits(labels: Array) -> list[int]:
    """Several labels are the bits of one number."""
    return [1 << place for place in range(max(1, int(labels.max()).bit_length()))]


def binary_relevance(points: Array, labels: Array, new: Array) -> Array:
    return np.asarray(sum(knn(points, labels & bit, new) for bit in _bits(labels)))


def classifier_chain(points: Array, labels: Array, new: Array) -> Array:
    chosen, scale = np.zeros(len(new), np.int64), points.std()
    for bit in _bits(labels):
        own = knn(points, labels & bit, new)
        chosen += own
        points, new = np.column_stack([points, scale * (labels & bit > 0)]), np.column_stack([new, scale * (own > 0)])
    return chosen


def ml_knn(points: Array, labels: Array, new: Array) -> Array:
    """Zhang and Zhou (2007): for each label, Bayes' rule on how many neighbours have it, with Laplace smoothing."""
    k = max(1, min(best_k(points, labels), len(points) - 1))
    search, chosen = NearestNeighbors(n_neighbors=k).fit(points), np.zeros(len(new), np.int64)
    for bit in _bits(labels):
        has = labels & bit > 0
        counts, seen = has[search.kneighbors()[1]].sum(axis=1), has[search.kneighbors(new)[1]].sum(axis=1)
        without, with_it = (
            (side.sum() + 1) * (np.bincount(counts[side], minlength=k + 1) + 1) / (side.sum() + k + 1)
            for side in (~has, has)
        )
        chosen += bit * (with_it > without)[seen]
    return chosen


def on_axes(classify: Classify, axes: str, profiles: Array, labels: Array, new: Array) -> Array:
    places = ["xyz".index(axis) for axis in axes]
    features = EnergyFeatures().fit(profiles[:, places], labels)
    return classify(features.transform(profiles[:, places]), labels, features.transform(new[:, places]))


def voting(profiles: Array, labels: Array, new: Array) -> Array:
    return np.asarray(sum(on_axes(knn, axis, profiles, labels, new) for axis in "xyz") >= 2, np.int64)


def concatenated(classify: Classify) -> Classify:
    return partial(on_axes, classify, "xyz")


# The paper's tables 1 to 3, and then 5 and 6.
BINARY: dict[str, Classify] = {
    "commonest": commonest,
    **{f"knn_{axis}": partial(on_axes, knn, axis) for axis in "zxy"},
    "knn_concatenated": concatenated(knn),
    "knn_voting": voting,
    "logistic_concatenated": concatenated(logistic),
    "svm_concatenated": concatenated(svm),
}
MULTI_LABEL: dict[str, Classify] = {
    "commonest_labels": commonest,
    "binary_relevance": concatenated(binary_relevance),
    "classifier_chain": concatenated(classifier_chain),
    "label_powerset": concatenated(knn),
    "ml_knn": concatenated(ml_knn),
}
