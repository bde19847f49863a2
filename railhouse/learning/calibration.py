"""Turning a classifier into a task's estimator: calibrated chances, and a class chosen for macro-F1."""

from collections.abc import Callable
from itertools import product
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from railhouse.learning.classifiers import Classifier
from railhouse.learning.examples import Examples
from railhouse.learning.metrics import confusion, macro_f1
from railhouse.learning.task import Array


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
