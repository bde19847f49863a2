"""The passenger tasks' part in a build."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa

from railhouse.learning import comparison
from railhouse.learning.example_source import ExampleSource
from railhouse.learning.forecast_service import ForecastService
from railhouse.learning.registry import Issue, Run
from railhouse.learning.service import Comparison
from railhouse.learning.task import Array, Task
from railhouse.learning.training import TooLittleDataError
from railhouse.learning.warehouse import Warehouse
from railhouse.passengers import features
from railhouse.passengers.neighbours import graph_of

WITHOUT_GRAPH = "The tickets show no shared orders or purchases for others, so it uses personal features alone."
THIN_TAIL = (
    "There are few tickets after {covered_to_date}, so it learned nothing from those days. "
    "If your exports end there, set as_of to that day."
)


def source_of(warehouse: Warehouse) -> ExampleSource:
    return ExampleSource(warehouse, "examples", partial(graph_of, warehouse))


class PassengerService(ForecastService):
    without_examples = "there are no recent trips"
    classes: ClassVar[tuple[str, ...]]
    themes: ClassVar[Mapping[str, tuple[str, ...]]]
    # The class that reasons are given for. By default, the chosen one.
    explained: ClassVar[int | None] = None

    @cached_property
    def plan(self) -> dict[str, Any]:
        return next((plan for plan in self.warehouse.rows("plans") if plan["task"] == self.name), {})

    @cached_property
    def task(self) -> Task:
        from railhouse.passengers.tasks import TASKS

        return TASKS[self.name](self.plan["horizon_days"])

    @cached_property
    def source(self) -> ExampleSource:
        return source_of(self.warehouse)

    def forecasts_of(self, issued: pa.Table) -> Array:
        chances = [issued[f"probability_{name}"].to_numpy() for name in self.classes]
        return np.column_stack([*chances, [self.classes.index(choice) for choice in issued["choice"].to_pylist()]])

    def watched(self, issue: Issue, champion: Run) -> Issue:
        notes = [WITHOUT_GRAPH] if self.warehouse.is_empty("edges") else []
        if (self.plan["as_of_date"] - self.plan["covered_to_date"]).days > 7:
            notes.append(THIN_TAIL.format(**self.plan))
        return replace(super().watched(issue, champion), note=" ".join(notes) or None)


class GroupService(PassengerService):
    name, keys = "group", ("passenger_key", "origin_city", "destination_city")
    classes, themes = features.GROUPS, features.GROUP_THEMES

    def compare(self, only: Mapping[str, str]) -> Comparison:
        from railhouse.passengers.comparing import compare

        past = self.past_where(only) if only else self.past
        return past, compare(self.task, past, self.today_where(only, with_graph=True), self.given.seed)


class LapseService(PassengerService):
    name, keys = "lapse", ("passenger_key",)
    classes, themes, explained = ("stay", "lapse"), features.LAPSE_THEMES, 1

    def compare(self, only: Mapping[str, str]) -> Comparison:
        if only:
            raise TooLittleDataError("a lapse belongs to no segment")
        return self.past, comparison.backtest(self.task, list(self.task.methods), self.past, self.given.seed)
