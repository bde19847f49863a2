"""Classifiers over named columns."""

from collections.abc import Sequence
from typing import Any, Protocol, Self

import numpy as np

from railhouse.learning.examples import Examples
from railhouse.learning.task import Array


class Classifier(Protocol):
    def fit(self, examples: Any, labels: Array) -> Self: ...

    def decision_function(self, examples: Any) -> Array:
        """Log-probabilities, up to a constant for each row."""


class Scaler:
    """Evens out skewed columns, standardises them, and puts what is unknown at the mean."""

    def fit(self, matrix: Array) -> Self:
        known = np.ma.masked_invalid(_evened(matrix))
        self.mean_, self.scale_ = known.mean(0).filled(0), np.maximum(known.std(0).filled(1), 1e-3)
        return self

    def transform(self, matrix: Array) -> Array:
        return np.asarray(np.nan_to_num((_evened(matrix) - self.mean_) / self.scale_).clip(-6, 6), np.float32)


def _evened(matrix: Array) -> Array:
    return np.asarray(np.sign(matrix) * np.log1p(np.abs(matrix)))


class Logistic:
    def __init__(self, features: Sequence[str], classes: int, strength: float = 1.0) -> None:
        self.features, self.classes, self.strength = features, classes, strength
        self.scaler_ = Scaler()

    def fit(self, examples: Examples, labels: Array) -> Self:
        from sklearn.linear_model import LogisticRegression

        matrix = examples.matrix(self.features)
        # A class that never occurs gets one neutral example, so that it is unlikely but has its column.
        inputs = np.vstack([self.scaler_.fit(matrix).transform(matrix), np.zeros((self.classes, len(self.features)))])
        model = LogisticRegression(C=1 / self.strength, max_iter=300, tol=1e-3).fit(
            inputs, np.append(labels, np.arange(self.classes))
        )
        weights = np.column_stack([model.coef_, model.intercept_])
        self.weights_ = np.vstack([0 * weights, weights]) if self.classes == 2 else weights
        return self

    def decision_function(self, examples: Examples) -> Array:
        inputs = self.scaler_.transform(examples.matrix(self.features))
        return np.asarray(inputs @ self.weights_[:, :-1].T + self.weights_[:, -1])


def stored_trees(booster: Any) -> Array:
    return np.frombuffer(booster.save_raw("ubj"), np.uint8)


def loaded_trees(stored: Array) -> Any:
    import xgboost

    return xgboost.Booster(model_file=bytearray(stored))


class Boosted:
    """XGBoost's trees, optionally correcting a linear model, which carries on sensibly beyond the trained range."""

    def __init__(
        self,
        features: Sequence[str],
        classes: int,
        seed: int,
        rounds: int,
        start: Logistic | None = None,
        **parameters: Any,
    ) -> None:
        self.features, self.rounds, self.start_ = features, rounds, start
        self.parameters = {
            "objective": "multi:softprob",
            "num_class": classes,
            "seed": seed,
            "max_bin": 64,
            **parameters,
        }

    def fit(self, examples: Examples, labels: Array) -> Self:
        import xgboost

        margin = self.start_.fit(examples, labels).decision_function(examples) if self.start_ else None
        rows = xgboost.DMatrix(examples.matrix(self.features), labels, base_margin=margin)
        self.booster_ = stored_trees(xgboost.train(self.parameters, rows, self.rounds))
        return self

    def decision_function(self, examples: Examples) -> Array:
        margin = self.start_.decision_function(examples) if self.start_ else None
        booster = loaded_trees(self.booster_)
        return np.asarray(
            booster.inplace_predict(examples.matrix(self.features), predict_type="margin", base_margin=margin)
        )
