"""Each mode as a Gaussian that moves with the load, with a few main directions. Runs may have blanks."""

from typing import Self

import numpy as np

from railhouse.driving.runs import NO_MODE
from railhouse.learning.task import Array

DIRECTIONS = 12
# The least spread of any trait, and the runs' worth of all modes' spread that each mode's own is mixed with.
FLOOR, SHARED_RUNS = 0.08, 30
# Tails are heavy, as Student's with this many degrees of freedom.
FREEDOM = 20
# A run this many times further from its mode than half of that mode's runs, in squared distance, is unusual.
UNUSUAL = 6
FEWEST_KNOWN_SHARE = 0.2


class Shapes:
    def fit(self, traits: Array, loads: Array, modes: Array) -> Self:
        """Modes are numbered from 0, and each has a run."""
        members = [modes == mode for mode in range(modes.max() + 1)]
        design = np.vander(loads, 2, increasing=True)
        self.means_ = np.array([_line(design[own], traits[own]) for own in members])
        left = [np.nan_to_num(traits[own] - design[own] @ mean) for own, mean in zip(members, self.means_, strict=True)]
        counts, scatters = np.sum(members, axis=1), np.array([own.T @ own for own in left])
        spreads = (scatters + SHARED_RUNS * scatters.sum(axis=0) / counts.sum()) / (counts + SHARED_RUNS)[:, None, None]
        sizes, directions = (each[..., -DIRECTIONS:] for each in np.linalg.eigh(spreads))
        self.directions_ = directions * np.sqrt(sizes.clip(0))[:, None]
        self.noise_ = spreads.diagonal(axis1=1, axis2=2) - (self.directions_**2).sum(axis=2) + FLOOR**2
        self.shares_ = counts / counts.sum()
        distances = self._distances(traits, loads)[0] / np.isfinite(traits).sum(axis=1).clip(1)
        usual = np.array([np.median(distances[mode, own]) for mode, own in enumerate(members)])
        # A small mode fits its own runs too well.
        self.usual_ = np.maximum(usual, np.median(np.repeat(usual, counts))) * (1 + DIRECTIONS / counts) + 0.02
        return self

    def modes(self, traits: Array, loads: Array) -> tuple[Array, Array]:
        """Each run's mode, and how well the best one fits."""
        distances, volumes = self._distances(traits, loads)
        known = np.isfinite(traits).sum(axis=1)
        fits = 2 * np.log(self.shares_)[:, None] - volumes - (FREEDOM + known) * np.log1p(distances / FREEDOM)
        best = fits.argmax(axis=0)
        # What left the blanks may also have shaped the rest.
        allowed = UNUSUAL * self.usual_[best] * np.where(known < traits.shape[1], 2 * known, known)
        is_usual = distances[best, np.arange(len(best))] <= allowed
        return np.where(is_usual & (known >= FEWEST_KNOWN_SHARE * traits.shape[1]), best, NO_MODE), fits.max(axis=0)

    def _distances(self, traits: Array, loads: Array) -> Array:
        """Squared distances and log determinants as [2, modes, runs], over the traits that each run has."""
        results, is_known = np.empty((2, len(self.means_), len(traits))), np.isfinite(traits)
        patterns = np.packbits(is_known, axis=1)
        pattern_of = np.unique(patterns.view(f"V{patterns.shape[1]}").ravel(), return_inverse=True)[1]
        for pattern in range(pattern_of.max() + 1):
            rows = np.flatnonzero(pattern_of == pattern)
            columns = np.flatnonzero(is_known[rows[0]])
            scale, means = self.noise_[:, None, columns] ** -0.5, self.means_[:, :, columns]
            left = (traits[np.ix_(rows, columns)] - np.vander(loads[rows], 2, increasing=True) @ means) * scale
            directions = self.directions_[:, columns] * scale.swapaxes(1, 2)
            inner = np.eye(directions.shape[2]) + directions.swapaxes(1, 2) @ directions
            along = left @ directions
            results[0][:, rows] = np.einsum("mrt,mrt->mr", left, left) - (along @ np.linalg.inv(inner) * along).sum(
                axis=2
            )
            results[1][:, rows] = np.linalg.slogdet(inner)[1][:, None] - 2 * np.log(scale).sum(axis=2)
        return results


def _line(design: Array, traits: Array) -> Array:
    """A mode with few runs, or with one load, keeps the slope that all share, which is none."""
    means = np.nansum(traits, axis=0) / np.isfinite(traits).sum(axis=0).clip(1)
    filled = np.where(np.isnan(traits), means, traits)
    return np.linalg.solve(design.T @ design + np.diag([0, 0.3]), design.T @ filled)
