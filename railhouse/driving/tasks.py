"""What the driving domain learns, and every method for it."""

from functools import partial

from railhouse.driving.discovery import Railhouse
from railhouse.driving.indices import AGAINST_LABELS
from railhouse.driving.partitions import NETWORKS, k_means, network, spectral_embedded
from railhouse.driving.rivals import PAPER_PROFILES, Rival, profiles, railway_features
from railhouse.driving.sizes import SIZES, Sizes
from railhouse.learning.task import Method, Task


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
