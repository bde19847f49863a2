"""Classifiers over named columns. `Calibrated` turns any of them into a task's estimator."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, Protocol, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from railhouse.learning.examples import Examples
from railhouse.learning.metrics import confusion, macro_f1
from railhouse.learning.task import Array


class Classifier(Protocol):
    def fit(self, examples: Examples, labels: Array) -> Self: ...

    def decision_function(self, examples: Examples) -> Array:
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
        self.booster_ = np.frombuffer(xgboost.train(self.parameters, rows, self.rounds).save_raw("ubj"), np.uint8)
        return self

    def decision_function(self, examples: Examples) -> Array:
        import xgboost

        margin = self.start_.decision_function(examples) if self.start_ else None
        booster = xgboost.Booster(model_file=bytearray(self.booster_))
        return np.asarray(
            booster.inplace_predict(examples.matrix(self.features), predict_type="margin", base_margin=margin)
        )


class Calibrated:
    """Calibrates a classifier, and weighs its classes for macro-F1, on examples that it was not fitted to.

    With `folds` above 1 those are all of them, out of fold, and the classifier is then fitted to everything.
    With 1, for classifiers that are slow to fit, a fifth is held out.
    """

    def __init__(self, make: Callable[[], Classifier], folds: int = 3) -> None:
        self.make, self.folds = make, folds
        self.classifier_ = make()

    def fit(self, examples: Examples, labels: Array) -> Self:
        labels = labels.astype(np.int64)
        fold_of = examples.folds(self.folds if self.folds > 1 else 5)
        logits, truths = [], []
        for fold in range(self.folds):
            is_out = fold_of == fold
            self.classifier_ = self.make().fit(examples[~is_out], labels[~is_out])
            logits.append(self.classifier_.decision_function(examples[is_out]))
            truths.append(labels[is_out])
        if self.folds > 1:
            self.classifier_ = self.make().fit(examples, labels)
        unseen, truth = np.vstack(logits).astype(np.float64), np.concatenate(truths)
        self.calibration_ = _calibration(unseen, truth)
        self.class_weights_ = _weights_for_macro_f1(softmax(_rescaled(unseen, self.calibration_), axis=1), truth)
        return self

    def forecast(self, examples: Examples) -> Array:
        logits = self.classifier_.decision_function(examples).astype(np.float64)
        chances = softmax(_rescaled(logits, self.calibration_), axis=1)
        return np.column_stack([chances, (chances * self.class_weights_).argmax(axis=1)])


def _rescaled(logits: Array, calibration: Array) -> Array:
    return np.asarray((1 + calibration[0]) * logits + calibration[1:])


def _calibration(logits: Array, labels: Array) -> Array:
    """One change of scale and a shift for each class, held back a little where examples are few."""
    rows = np.arange(len(labels))

    def loss(calibration: Array) -> tuple[float, Array]:
        log_chances = log_softmax(_rescaled(logits, calibration), axis=1)
        errors = np.exp(log_chances)
        errors[rows, labels] -= 1
        gradient = np.append((errors * logits).sum(), errors.sum(axis=0)) + calibration
        return (calibration @ calibration / 2 - log_chances[rows, labels].sum()) / len(rows), gradient / len(rows)

    return np.asarray(minimize(loss, np.zeros(1 + logits.shape[1]), jac=True, method="L-BFGS-B").x)


def _weights_for_macro_f1(chances: Array, labels: Array) -> Array:
    classes = chances.shape[1]

    def quality(weights: Array) -> float:
        return macro_f1(confusion(labels, (chances * weights).argmax(axis=1), classes))

    # From equal weights no single step may be enough to make a rare class win anywhere.
    weights = max((chances.mean(axis=0) ** -power for power in np.linspace(0, 1, 11)), key=quality)
    for step, index in product((1.5, 1.5, 1.2, 1.2), range(classes)):
        trials = (weights * np.where(np.arange(classes) == index, factor, 1) for factor in (1, step, 1 / step))
        weights = max(trials, key=quality)
    return np.asarray(weights)
