"""Scores of class forecasts: a probability for each class, then the chosen class."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from railhouse.learning.task import Array, Metric

Weights = NDArray[np.float64]


def from_probability(chance: Array) -> Array:
    """Forecasts of two classes, from the chance of the second."""
    return np.column_stack([1 - chance, chance, chance > 0.5])


def confusion(labels: Array, chosen: Array, classes: int, weights: Weights | None = None) -> Weights:
    cells = labels.astype(np.int64) * classes + chosen.astype(np.int64)
    return np.bincount(cells, weights, classes**2).reshape(classes, classes).astype(np.float64)


def macro_mean(counts: Weights, denominators: Weights) -> float:
    """Over the classes that occur or are chosen, as scikit-learn takes it."""
    is_present = counts.sum(0) + counts.sum(1) > 0
    return float(np.mean((counts.diagonal() / np.maximum(denominators, 1e-12))[is_present]))


def macro_f1(counts: Weights) -> float:
    return macro_mean(counts, (counts.sum(0) + counts.sum(1)) / 2)


def _counts(labels: Array, forecasts: Array, weights: Weights) -> Weights:
    return confusion(labels, forecasts[:, -1], forecasts.shape[1] - 1, weights)


def _log_loss(labels: Array, forecasts: Array, weights: Weights) -> float:
    given = forecasts[np.arange(len(labels)), labels.astype(np.int64)]
    return float(np.average(-np.log(np.maximum(given, 1e-12)), weights=weights))


def _ranks(_: object, forecasts: Array) -> Array:
    """From 0 for the highest chance. scikit-learn's curves would sort again for each resample."""
    return np.unique(-forecasts[:, 1], return_inverse=True)[1]


def _auc(labels: Array, ranks: Array, weights: Weights) -> float:
    hits, misses = np.bincount(ranks, weights * labels), np.bincount(ranks, weights * (1 - labels))
    return ratio(misses @ (hits.cumsum() - hits / 2), hits.sum() * misses.sum())


def _average_precision(labels: Array, ranks: Array, weights: Weights) -> float:
    hits, flagged = np.bincount(ranks, weights * labels), np.bincount(ranks, weights).cumsum()
    return ratio(hits @ (hits.cumsum() / np.maximum(flagged, 1e-12)), hits.sum())


def ratio(numerator: float | Array, denominator: float | Array) -> float:
    return float(numerator / denominator) if denominator else np.nan


def _of_positives(divisor: Callable[[Weights], float]) -> Callable[[Array, Array, Weights], float]:
    return lambda *scored: float((counts := _counts(*scored))[1, 1] / max(divisor(counts), 1e-12))


def _calibration_error(labels: Array, forecasts: Array, weights: Weights) -> float:
    """The mean gap between probability and frequency, in ten bins for each class."""
    gaps = [
        np.abs(np.bincount((chance * 9.999).astype(np.int64), weights * (chance - (labels == index)))).sum()
        for index, chance in enumerate(forecasts[:, :-1].T)
    ]
    return float(np.mean(gaps) / weights.sum())


MACRO_F1 = Metric("macro_f1", lambda *scored: macro_f1(_counts(*scored)))
MACRO_PRECISION = Metric("macro_precision", lambda *scored: macro_mean(counts := _counts(*scored), counts.sum(0)))
MACRO_RECALL = Metric("macro_recall", lambda *scored: macro_mean(counts := _counts(*scored), counts.sum(1)))
ACCURACY = Metric("accuracy", lambda *scored: float((counts := _counts(*scored)).trace() / counts.sum()))
LOG_LOSS = Metric("log_loss", _log_loss, is_loss=True)
AUC = Metric("auc", _auc, prepare=_ranks)
PR_AUC = Metric("pr_auc", _average_precision, prepare=_ranks)
PRECISION = Metric("precision", _of_positives(lambda counts: counts[:, 1].sum()))
RECALL = Metric("recall", _of_positives(lambda counts: counts[1].sum()))
F1 = Metric("f1", _of_positives(lambda counts: (counts[1].sum() + counts[:, 1].sum()) / 2))
CALIBRATION_ERROR = Metric("calibration_error", _calibration_error, is_loss=True)
