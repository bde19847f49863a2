"""How far today's inputs have moved from those of a model's own day: the population stability index."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from railhouse.learning.examples import Examples
from railhouse.learning.task import Array

# The usual mark of a large shift.
DRIFTED = 0.25


def reference_of(examples: Examples, names: Sequence[str]) -> dict[str, Any]:
    reference = {}
    for name in names:
        values = examples.matrix([name])[:, 0]
        known = values[~np.isnan(values)]
        edges = np.unique(np.quantile(known, np.arange(1, 10) / 10)) if len(known) else np.zeros(0)
        reference[name] = {"edges": edges.tolist(), "shares": _shares(values, edges).tolist()}
    return reference


def drift_from(reference: dict[str, Any], examples: Examples) -> dict[str, float]:
    drift = {}
    for name, before in reference.items():
        then, now = np.array(before["shares"]), _shares(examples.matrix([name])[:, 0], np.array(before["edges"]))
        drift[name] = float(((now - then) * np.log(now / then)).sum())
    return drift


def _shares(values: Array, edges: Array) -> Array:
    """Unknown values have a bin of their own, and no bin is quite empty."""
    bins = np.where(np.isnan(values), len(edges) + 1, np.searchsorted(edges, values))
    return np.asarray(np.maximum(np.bincount(bins, minlength=len(edges) + 2) / max(len(values), 1), 1e-3))
