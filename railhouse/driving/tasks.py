"""Every method for driving modes, and how one is scored."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from railhouse.driving.discovery import Railhouse
from railhouse.driving.indices import AGAINST_LABELS, INTERNAL
from railhouse.driving.partitions import NETWORKS, k_means, network, spectral_embedded
from railhouse.driving.rivals import PAPER_PROFILES, Rival, profiles, railway_features
from railhouse.driving.runs import NO_MODE
from railhouse.driving.sizes import SIZES, Sizes
from railhouse.learning.backtest import Score, score
from railhouse.learning.examples import Examples
from railhouse.learning.task import Array, Method, Task

# The Dunn index looks at every pair.
MOST_INDEXED_RUNS = 600


def paper_network(name: str, sizes: Sizes) -> Method:
    return Method(partial(Rival, profiles(PAPER_PROFILES), partial(network, name, sizes)))


def mode_task(preset: str = "quick") -> Task:
    networks = {name: paper_network(name, SIZES[preset]) for name in NETWORKS}
    return Task(
        name="mode",
        horizon_days=0,
        rungs={
            "kmeans": Method(partial(Rival, profiles(["speed_mps", "notch"]), k_means)),
            "dec": networks.pop("dec"),
            "railhouse": Method(Railhouse),
        },
        metrics=AGAINST_LABELS,
        watched=[],
        roster=networks
        | {
            "kmeans_features": Method(partial(Rival, railway_features, k_means)),
            "spectral_features": Method(partial(Rival, railway_features, spectral_embedded)),
        },
    )


def scores_of(method: str, protocol: str, groups: Sequence[Examples], modes: Sequence[Array]) -> Iterator[Score]:
    """Against the labels of all those groups of runs, and by the indices in the first."""
    pooled = {name: np.concatenate([runs.columns[name] for runs in groups]) for name in ("unit", "label")}
    pooled["group"] = np.repeat(np.arange(len(groups)), [len(runs) for runs in groups])
    yield from score(method, protocol, AGAINST_LABELS, Examples(pooled), np.concatenate(modes))
    some = np.arange(min(len(groups[0]), MOST_INDEXED_RUNS))
    yield from score(method, protocol, INTERNAL, groups[0][some], modes[0][some])
    counts = {"modes": len(set(modes[0]) - {NO_MODE}), "unassigned_share": np.mean(modes[0] == NO_MODE)}
    yield from (Score(method, protocol, name, *[float(value)] * 3) for name, value in counts.items())
