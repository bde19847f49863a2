"""Sizes, such as an error's or a peak's, as sums of signs with weights that cannot be negative.

The signs all grow with the motion, so the sum keeps growing beyond what training saw.
"""

from typing import Self

import numpy as np
from scipy.optimize import nnls

from railhouse.learning.task import Array

COVERAGE = 0.95
# The quantile of each sign from which margins widen, the power by which they do, and the most that they do.
USUAL, WIDENING, WIDEST = 0.9, 1.3, 8


def weighed(signs: Array, weights: Array) -> Array:
    """From [signs, rows, measures] and [signs and a constant, measures]."""
    return np.asarray(np.einsum("srm,sm->rm", signs, weights[:-1]) + weights[-1])


def _known(signs: Array, sizes: Array) -> list[tuple[Array, Array]]:
    """For each measure, its signs with a constant, and its sizes."""
    rows = np.isfinite(sizes).T
    return [(np.column_stack([signs[:, own, at].T, np.ones(own.sum())]), sizes[own, at]) for at, own in enumerate(rows)]


def median_weights(signs: Array, sizes: Array) -> Array:
    """With the least absolute error, by reweighted least squares."""
    fits = []
    for features, wanted in _known(signs, sizes):
        trust = np.ones(len(wanted))
        for _ in range(25):
            weights = nnls(features * trust[:, None], wanted * trust)[0]
            trust = 1 / np.sqrt(np.abs(wanted - features @ weights) + 1e-3 * wanted.mean() + 1e-12)
        fits.append(weights)
    return np.column_stack(fits)


class Margin:
    """What 95% of errors stay under, learned from errors at places that the model had not seen.

    Where signs are stronger than most in training, their weights say little, so it widens in proportion.
    """

    def fit(self, signs: Array, lately: Array, errors: Array, coverage: float = COVERAGE) -> Self:
        """`lately` are further signs, of how strong the motion has just been."""
        self.usual_ = np.stack([np.quantile(own[:, :-1], USUAL, axis=0) for own, _ in _known(lately, errors)], axis=1)
        weights = []
        for features, own in _known(signs, errors):
            # A floor keeps the calmest moments from setting the multiplier.
            weights.append(0.9 * nnls(features, np.abs(own))[0])
            weights[-1][-1] += 0.1 * np.abs(own).mean() + 1e-9
        self.weights_ = np.column_stack(weights)
        self.weights_ *= np.nanquantile(errors / self.of(signs, lately), coverage, axis=0).clip(0)
        return self

    def novelty(self, lately: Array) -> Array:
        return np.asarray((lately / (self.usual_[:, None] + 1e-9)).max(axis=0, initial=1))

    def of(self, signs: Array, lately: Array) -> Array:
        return np.asarray(weighed(signs, self.weights_) * (self.novelty(lately) ** WIDENING).clip(max=WIDEST))
