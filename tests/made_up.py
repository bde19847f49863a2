"""Passengers' examples whose truth is known."""

import numpy as np

from railhouse.learning.examples import Examples, Graph
from railhouse.passengers import features, tasks

NAMES = sorted({*tasks.PAPER_FEATURES, *tasks.OWN_GROUP_FEATURES, *tasks.LAPSE_FEATURES, *features.CIRCLE})
FIRST_DAY = np.datetime64("2024-01-01")


def made_up(count, seed, label=lambda columns, rng: rng.random(len(columns["unit"])) < 0.4):
    """Each example has one neighbour. The label function also sees that one's mean fare."""
    rng = np.random.default_rng(seed)
    columns, nodes = ({name: rng.random(count) for name in NAMES} for _ in range(2))
    columns |= {"unit": rng.integers(0, count // 2, count), "last_period_group": rng.integers(0, 2, count)}
    columns["cut_off_date"] = FIRST_DAY + 60 * rng.integers(0, 6, count)
    neighbours = np.full((count, 3, 1), -1, np.int32)
    neighbours[:, 1, 0] = np.arange(count)
    columns["label"] = label(columns | {"neighbours_fare": nodes["mean_fare"]}, rng).astype(np.int64)
    return Examples(columns, Graph(nodes, neighbours, np.ones(neighbours.shape, np.float32)))


def by_recency(columns, rng):
    return rng.random(len(columns["unit"])) < columns["days_since_travel"]
