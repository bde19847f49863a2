"""More fault rows to train on. They are never tested on, and never published."""

from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from scipy.stats import ks_2samp
from sklearn.neighbors import NearestNeighbors

from railhouse.learning.task import Array

NORMAL = -1


class Labelled(NamedTuple):
    rows: Array
    # The fault type's number, or NORMAL.
    kinds: Array
    is_coded: Array


class Sampler(Protocol):
    def fit(self, rows: Array, conditions: Array, is_coded: Array) -> Self: ...

    def sample(self, conditions: Array) -> Array: ...


def augmented(real: Labelled, sampler: Sampler, wanted: Array | int) -> Labelled:
    """The real rows, then enough generated ones to bring each fault type that occurs up to `wanted`."""
    is_fault = real.kinds != NORMAL
    counts = np.bincount(real.kinds[is_fault])
    kinds = np.repeat(np.arange(len(counts)), np.where(counts > 0, wanted - counts, 0).clip(0))
    sampler.fit(real.rows[is_fault], real.kinds[is_fault], real.is_coded)
    generated = sampler.sample(kinds) if len(kinds) else real.rows[:0]
    return Labelled(np.vstack([real.rows, generated]), np.append(real.kinds, kinds), real.is_coded)


class Smote:
    """Between a fault row and one of its five nearest of that type. Codes are the first row's."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def fit(self, rows: Array, conditions: Array, is_coded: Array) -> Self:
        self._real = Labelled(rows, conditions, is_coded)
        return self

    def sample(self, conditions: Array) -> Array:
        rng, made = np.random.default_rng(self.seed), np.empty((len(conditions), self._real.rows.shape[1]), np.float32)
        for kind in np.unique(conditions):
            own, count = self._real.rows[self._real.kinds == kind], np.count_nonzero(conditions == kind)
            scaled = np.nan_to_num(own) / (np.nan_to_num(own).std(axis=0) + 1e-9)
            near = NearestNeighbors(n_neighbors=min(6, len(own))).fit(scaled).kneighbors(scaled)[1][:, -5:]
            first = rng.integers(len(own), size=count)
            step = (own[near[first, rng.integers(near.shape[1], size=count)]] - own[first]) * rng.random((count, 1))
            made[conditions == kind] = own[first] + np.where(self._real.is_coded, 0, np.nan_to_num(step))
        return made


def likeness(real: Array, generated: Array, is_coded: bool) -> dict[str, Any]:
    """The paper's box plots (figure 7) as numbers, for one signal."""
    sides = {"real": real[~np.isnan(real)], "generated": generated[~np.isnan(generated)]}
    if not all(map(len, sides.values())):
        return {}
    if is_coded:
        gaps = [
            np.mean(sides["real"] == code) - np.mean(sides["generated"] == code) for code in np.unique(sides["real"])
        ]
        return {"real_records": len(real), "distance": float(np.clip(gaps, 0, None).sum())}
    quartiles = {
        f"{side}_p{at}": float(np.percentile(values, at)) for side, values in sides.items() for at in (25, 50, 75)
    }
    return quartiles | {
        "real_records": len(real),
        "distance": float(ks_2samp(*sides.values(), method="asymp").statistic),
    }
