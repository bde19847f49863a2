"""The trivial rule for groups, and the classical methods that the paper compares with."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from railhouse.learning.classifiers import Scaler
from railhouse.learning.examples import Examples
from railhouse.learning.metrics import confusion
from railhouse.learning.task import Array


class SameAsBefore:
    """Forecasts the class in one column, with the chances that followed that class in the past."""

    def __init__(self, column: str, classes: int) -> None:
        self.column, self.classes = column, classes

    def fit(self, examples: Examples, labels: Array) -> Self:
        counts = confusion(examples.columns[self.column], labels, self.classes) + 0.5
        self.transitions_ = counts / counts.sum(axis=1, keepdims=True)
        return self

    def forecast(self, examples: Examples) -> Array:
        before = examples.columns[self.column].astype(np.int64)
        return np.column_stack([self.transitions_[before], before])


class LibraryClassifier:
    """Any scikit-learn classifier. It is only compared, and never stored."""

    def __init__(self, model: Any, features: Sequence[str], classes: int) -> None:
        self.model, self.features, self.classes = model, features, classes

    def fit(self, examples: Examples, labels: Array) -> Self:
        self.model.fit(examples.matrix(self.features), labels)
        return self

    def decision_function(self, examples: Examples) -> Array:
        chances = np.zeros((len(examples), self.classes))
        chances[:, self.model.classes_] = self.model.predict_proba(examples.matrix(self.features))
        return np.log(chances + 1e-4)


class TwinSVM:
    """One-against-the-rest twin SVMs, in their least-squares form, on an approximate RBF kernel.

    Each class has a plane that lies near its own examples and a unit away from the others. The nearest plane wins.
    """

    def __init__(self, features: Sequence[str], classes: int, seed: int, landmarks: int = 300) -> None:
        self.features, self.classes, self.seed, self.landmarks = features, classes, seed, landmarks

    def fit(self, examples: Examples, labels: Array) -> Self:
        from sklearn.kernel_approximation import Nystroem

        self.scaler_ = Scaler().fit(examples.matrix(self.features))
        kernel = Nystroem(
            gamma=0.5 / len(self.features), n_components=min(self.landmarks, len(examples)), random_state=self.seed
        )
        self.kernel_ = kernel.fit(self.scaler_.transform(examples.matrix(self.features)))
        inputs = self._inputs(examples)
        everything, planes = inputs.T @ inputs, []
        for index in range(self.classes):
            own = inputs[labels == index]
            near, others = own.T @ own, max(len(inputs) - len(own), 1)
            system = near / max(len(own), 1) + (everything - near) / others + 1e-5 * np.eye(inputs.shape[1])
            planes.append(np.linalg.solve(system, (inputs.sum(axis=0) - own.sum(axis=0)) / others))
        self.planes_ = np.array(planes)
        return self

    def decision_function(self, examples: Examples) -> Array:
        return np.asarray(-np.abs(self._inputs(examples) @ self.planes_.T))

    def _inputs(self, examples: Examples) -> Array:
        mapped = self.kernel_.transform(self.scaler_.transform(examples.matrix(self.features)))
        return np.column_stack([mapped, np.ones(len(examples))])
