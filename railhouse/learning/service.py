"""A task's part in a build: compare or train if that is asked for or due, then say which model serves."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, ClassVar

import pyarrow as pa

from railhouse.learning.backtest import Score
from railhouse.learning.examples import Examples
from railhouse.learning.model import Model
from railhouse.learning.registry import Issue, Registry, Run
from railhouse.learning.request import Request
from railhouse.learning.task import Task
from railhouse.learning.training import Circumstances, TooLittleDataError
from railhouse.learning.warehouse import Warehouse
from railhouse.settings import load_settings
from railhouse.settings.schema import TASK_DOMAINS
from railhouse.workspace import Workspace

# The examples that methods were compared on, and their scores.
Comparison = tuple[Examples, Iterable[Score]]


class Service(ABC):
    """Subclasses import their methods on use, so that a domain without data costs next to nothing."""

    name: ClassVar[str]

    def __init__(self, warehouse: Warehouse) -> None:
        workspace = Workspace.find()
        self.warehouse, self.settings, self.registry = warehouse, load_settings(workspace), Registry(workspace)

    @cached_property
    @abstractmethod
    def task(self) -> Task: ...

    @abstractmethod
    def compare(self, only: Mapping[str, str]) -> Comparison:
        """`only` has columns and the values that examples must have."""

    @abstractmethod
    def train(self, champion: Run | None) -> None:
        """Register a model, or raise TooLittleDataError."""

    @abstractmethod
    def watched(self, issue: Issue, champion: Run) -> Issue:
        """That issue, with what there is to say of its model, such as why it is due for retraining."""

    def obstacle(self) -> str | None:
        """Why no model could serve, whatever the registry holds."""
        return self.plan.get("obstacle")

    @cached_property
    def plan(self) -> dict[str, Any]:
        return self.warehouse.row("plan")

    @cached_property
    def given(self) -> Circumstances:
        return Circumstances.of(self.settings, self.name, self.plan)

    def champion(self) -> Run | None:
        return self.given.champion(self.registry, self.name)

    def maintain(self) -> pa.Table:
        """The one row of the task's training model. Publishing records its issue in the registry."""
        if obstacle := self.obstacle():
            return self._row(None, f"No forecasts: {obstacle}.")
        request, domain, champion = Request.current(), TASK_DOMAINS[self.name], self.champion()
        if request.asks("compare", domain):
            with suppress(TooLittleDataError):
                self._record(*self.compare(request.only), request.only)
        if not champion or request.asks("train", domain):
            try:
                self.train(champion)
            except TooLittleDataError as objection:
                if not champion:
                    return self._row(None, f"No forecasts yet: {objection}.")
        return self._row(self.champion(), None)

    def _record(self, examples: Examples, scores: Iterable[Score], only: Mapping[str, str]) -> None:
        if found := list(scores):
            run = self.given.run(self.registry.next_id(f"{self.name}_comparison"), self.task, None, examples, found)
            restriction = " and ".join(f"{column} is {value}" for column, value in only.items())
            self.registry.add(replace(run, verdict="a comparison" + (restriction and f" where {restriction}")))

    def _row(self, champion: Run | None, note: str | None) -> pa.Table:
        as_of = self.plan.get("as_of_date")
        issue = Issue(self.name, as_of and as_of.isoformat(), champion.model_id if champion else None, note)
        issue = self.watched(issue, champion) if champion else issue
        columns = {
            "task": issue.task,
            "model_id": issue.model_id,
            "note": issue.note,
            "issue": json.dumps(asdict(issue)),
            # A new registry uses an id again, so the time tells whether stored results are this model's.
            "trained_at": champion and champion.trained_at,
        }
        return pa.table({name: pa.array([value], pa.string()) for name, value in columns.items()})


def served_model(warehouse: Warehouse) -> Model | None:
    """The one that the relation `served`, a training model's row, names."""
    model_id = warehouse.row("served")["model_id"]
    return Model.named(model_id) if model_id else None
