"""Ridge regression on very many lags, from sums of products that are taken once for each fold."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_solve

from railhouse.learning.task import Array
from railhouse.safety.lessons import FOLDS

PENALTIES = (0.03, 1, 30, 1000, 30_000)
_CHUNK = 4096


def products(features_of: Callable[[Array], Array], rows: Array, labels: Array) -> tuple[Array, Array]:
    """X'X and X'y, with a constant as the last feature."""
    width = features_of(rows[:0]).shape[1] + 1
    gram, moments = np.zeros((width, width)), np.zeros((width, labels.shape[1]))
    for start in range(0, len(rows), _CHUNK):
        own = rows[start : start + _CHUNK]
        features = np.column_stack([features_of(own), np.ones(len(own))])
        gram += features.T @ features
        moments += features.T @ labels[own]
    return gram, moments


def solved(gram: Array, moments: Array, penalty: float) -> Array:
    penalised = gram.copy()
    penalised[np.diag_indices(len(gram))] += penalty
    # Unlike SciPy's factoring, NumPy's lets other threads run. Transposes are in the order that LAPACK wants.
    upper = np.linalg.cholesky(penalised.T).T
    return np.asarray(cho_solve((upper, False), moments, check_finite=False))


def cross_fitted(features_of: Callable[[Array], Array], rows: Array, labels: Array, folds: Array) -> Array:
    """Weights as [features and the constant, folds, measures]. Each fold's have not seen it, and choose the penalty."""
    weights = np.zeros((features_of(rows[:0]).shape[1] + 1, FOLDS, labels.shape[1]))
    patterns, pattern_of = np.unique(np.isfinite(labels[rows]).T, axis=0, return_inverse=True)
    for number, is_known in enumerate(patterns):
        measures, own = pattern_of == number, rows[is_known]
        parts = [products(features_of, own[folds[own] == fold], labels[:, measures]) for fold in range(FOLDS)]
        gram, moments = sum(part[0] for part in parts), sum(part[1] for part in parts)
        others = ((gram - g, moments - m) for g, m in parts)
        tried = np.array([[solved(*sums, penalty) for penalty in PENALTIES] for sums in others])
        errors = sum((fit * (g @ fit - 2 * m)).sum(axis=1) for fit, (g, m) in zip(tried, parts, strict=True))
        best = tried[:, np.argmin(errors, axis=0), :, np.arange(measures.sum())]
        weights[:, :, measures] = best.transpose(2, 1, 0)
    return weights.astype(np.float32)
