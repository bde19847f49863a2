"""The methods that must be told the number of modes: a view of the runs, and a way to part it."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from railhouse.driving.partitions import Layer, clusters
from railhouse.learning.examples import Examples
from railhouse.learning.task import Array

View = Callable[[Examples], Array]
PAPER_PROFILES = ("speed_mps", "notch", "has_unusual_signal", "seconds")


def profiles(names: Sequence[str]) -> View:
    """As [runs, channels, points]."""
    return lambda runs: np.stack([runs.columns[name] for name in names], axis=1)


def railway_features(runs: Examples) -> Array:
    """Statistics that a railway engineer would pick, each a channel of one point."""
    speed, rate = runs.columns["speed_mps"], runs.columns["acceleration"]
    series = [
        speed,
        rate.clip(0),
        rate.clip(max=0),
        *(runs.columns[name] for name in ("power", "brake", "coasting_share")),
    ]
    features = [statistic(each, axis=1) for each in series for statistic in (np.mean, np.std)]
    features += [speed.max(axis=1), rate.max(axis=1), rate.min(axis=1), runs.columns["seconds"][:, -1]]
    return np.column_stack(features)[:, :, None]


class Scaled:
    """Each channel is scaled over all runs, since scaling each run would hide how fast it was."""

    def __init__(self, view: View) -> None:
        self.view = view

    def fit(self, runs: Examples) -> Self:
        values = np.ma.masked_invalid(self.view(runs))
        self.centres_ = values.mean(axis=0).filled(0)
        scales = values.std(axis=(0, 2)).filled(0)
        # Flags stay as they are, or a rare one would outweigh all else.
        self.scales_ = np.where(
            (scales > 1e-6) & ~((values == 0) | (values == 1)).all(axis=(0, 2)).filled(True), scales, 1
        )
        return self

    def of(self, runs: Examples) -> Array:
        rows = np.nan_to_num((self.view(runs) - self.centres_) / self.scales_[:, None])
        return np.asarray(rows.reshape(len(runs), -1), np.float32)


class Rival:
    def __init__(self, view: View, partition: Callable[[Array, int, int], list[Layer]], seed: int) -> None:
        self.scaled_, self.partition, self.seed = Scaled(view), partition, seed
        self.layers_: dict[str, Array] = {}

    def fit(self, runs: Examples, _: Array) -> Self:
        rows = self.scaled_.fit(runs).of(runs)
        count = min(int(runs.columns["mode_count"][0]), len(np.unique(rows.sum(axis=1))))
        layers = enumerate(self.partition(rows, count, self.seed))
        self.layers_ = {f"{name}_{at}": array for at, layer in layers for name, array in layer._asdict().items()}
        return self

    def forecast(self, runs: Examples) -> Array:
        depths = range(len(self.layers_) // len(Layer._fields))
        layers = [Layer(*(self.layers_[f"{name}_{at}"] for name in Layer._fields)) for at in depths]
        return clusters(layers, self.scaled_.of(runs))
