"""Why an example got its forecast, for any estimator: what changes most if it were typical in one respect."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from railhouse.learning.examples import Examples
from railhouse.learning.task import Array, Estimator

# A smaller change of probability is no reason.
NOTICEABLE = 0.005


def typical_values(examples: Examples, themes: Mapping[str, Sequence[str]]) -> dict[str, float]:
    names = sorted({name for columns in themes.values() for name in columns})
    known = (values[~np.isnan(values)] for values in examples.matrix(names).T)
    return {
        name: float(np.median(values)) if len(values) else np.nan for name, values in zip(names, known, strict=True)
    }


def main_themes(
    estimator: Estimator,
    examples: Examples,
    forecasts: Array,
    explained: Array,
    themes: Mapping[str, Sequence[str]],
    typical: Mapping[str, float],
) -> tuple[pa.Array, pa.Array]:
    """The two themes that most raise the probability of each example's `explained` class."""
    rows = np.arange(len(examples))
    effects = np.empty((len(rows), len(themes)))
    for index, columns in enumerate(themes.values()):
        ordinary = examples.with_columns({name: np.full(len(rows), typical[name]) for name in columns})
        effects[:, index] = forecasts[rows, explained] - estimator.forecast(ordinary)[rows, explained]
    first, second = np.argsort(-effects, axis=1, kind="stable")[:, :2].T
    names = pa.array(list(themes))
    return (
        names.take(pa.array(first, mask=effects[rows, first] < NOTICEABLE)),
        names.take(pa.array(second, mask=effects[rows, second] < NOTICEABLE)),
    )
