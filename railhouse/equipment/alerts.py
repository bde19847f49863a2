"""Which trains to pull in, within the depot's budget, and how well such lists do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from railhouse.learning.examples import Examples, pair_keys
from railhouse.learning.metrics import Weights, ratio
from railhouse.learning.task import Array, Metric

TRAINS_A_SLOT = 20
NEVER = np.iinfo(np.int32).min


class TrainDays(NamedTuple):
    """Sorted by day, then train."""

    # Each example's train-day, and each train-day's likeliest example.
    of_example: Array
    likeliest: Array
    train: Array
    day: Array
    probability: Array

    @classmethod
    def of(cls, units: Array, cut_offs: Array, chances: Array) -> "TrainDays":
        train, day = np.unique(units, return_inverse=True)[1], cut_offs.astype("datetime64[D]").astype(np.int64)
        of_example = np.unique(pair_keys(day, train), return_inverse=True)[1]
        order = np.lexsort((-chances, of_example))
        likeliest = order[np.flatnonzero(np.diff(of_example[order], prepend=-1))]
        probability = -np.expm1(np.bincount(of_example, np.log1p(-chances.clip(0, 1 - 1e-12))))
        return cls(of_example, likeliest, train[likeliest], day[likeliest], probability)


@dataclass(frozen=True)
class Depot:
    slots: int | None
    min_probability: float
    standing_days: int

    def priorities(self, days: TrainDays, days_since_fault: Array, issued: Array | None = None) -> Array:
        """For each train-day its place in that day's list, or 0. Where `issued` is not negative, that stands.

        An alert stands for `standing_days`, or until the train has a fault.
        """
        priorities = np.full(len(days.day), -1) if issued is None else issued.copy()
        alerted_on = np.full(days.train.max(initial=0) + 1, NEVER, np.int64)
        for rows in np.split(np.arange(len(days.day)), np.flatnonzero(np.diff(days.day)) + 1):
            if (priorities[rows] < 0).any():
                age = days.day[rows] - alerted_on[days.train[rows]]
                is_free = (age >= self.standing_days) | (days_since_fault[rows] < age)
                free = rows[is_free & (days.probability[rows] >= self.min_probability)]
                slots = max(1, round(len(rows) / TRAINS_A_SLOT)) if self.slots is None else self.slots
                chosen = free[np.argsort(-days.probability[free], kind="stable")[:slots]]
                priorities[rows], priorities[chosen] = 0, 1 + np.arange(len(chosen))
            alerted = rows[priorities[rows] > 0]
            alerted_on[days.train[alerted]] = days.day[alerted]
        return priorities

    def metrics(self) -> list[Metric]:
        def mean_of(numerator: int, denominator: int, scale: float = 1) -> Callable[[Array, Array, Weights], float]:
            def compute(_: Array, tallies: Array, weights: Weights) -> float:
                return scale * ratio(weights @ tallies[:, numerator], weights @ tallies[:, denominator])

            return compute

        return [
            Metric("episodes_caught", mean_of(1, 0), prepare=self._tallies),
            Metric("episodes_caught_by_type", mean_of(2, 0), prepare=self._tallies),
            Metric("false_alerts_per_1000_train_days", mean_of(3, 4, 1000), is_loss=True, prepare=self._tallies),
        ]

    def _tallies(self, examples: Examples, forecasts: Array) -> Array:
        """For each example: tomorrow's episodes; those that an alert foresaw, and by type; a false alert; a day."""
        days = TrainDays.of(examples.units, examples.cut_offs, forecasts[:, 1])
        is_alert = self.priorities(days, examples.columns["days_since_any_fault"][days.likeliest]) > 0
        is_likeliest = days.likeliest[days.of_example] == np.arange(len(examples))
        train, day = days.train[days.of_example], days.day[days.of_example]
        names_it = is_alert[days.of_example] & is_likeliest

        def stands(group: Array) -> Array:
            moments = pair_keys(group, day)
            raised = np.sort(moments[names_it])
            return np.searchsorted(raised, moments, "right") > np.searchsorted(
                raised, moments - self.standing_days, "right"
            )

        # The first days' episodes had no full week in which to be foreseen.
        episodes = examples.columns["faults_tomorrow"] * (day >= day.min() + self.standing_days - 1)
        types = examples.columns["type"]
        is_false = names_it & (np.bincount(days.of_example, examples.labels) == 0)[days.of_example]
        caught = [episodes * stands(group) for group in (train, train * (types.max() + 1) + types)]
        return np.column_stack([episodes, *caught, is_false, is_likeliest]).astype(np.float64)
