"""The service of a task that forecasts from a table of examples, each with an outcome that is known later."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import date
from functools import cached_property
from typing import Any, ClassVar

import pyarrow as pa

from railhouse.learning.backtest import score
from railhouse.learning.drift import DRIFTED, drift_from
from railhouse.learning.example_source import ExampleSource
from railhouse.learning.examples import Examples, columns_of
from railhouse.learning.metrics import from_probability
from railhouse.learning.registry import Issue, Run
from railhouse.learning.service import Service
from railhouse.learning.task import Array
from railhouse.learning.training import train

TODAYS_SAMPLE = 50_000


class ForecastService(Service):
    # The columns that identify an issued score.
    keys: ClassVar[Sequence[str]]
    # Why there are no examples, unless the plan says.
    without_examples: ClassVar[str]

    @cached_property
    @abstractmethod
    def source(self) -> ExampleSource: ...

    def forecasts_of(self, issued: pa.Table) -> Array:
        return from_probability(issued["probability"].to_numpy())

    def obstacle(self) -> str | None:
        return (super().obstacle() or self.without_examples) if self.warehouse.is_empty("examples") else None

    @cached_property
    def past(self) -> Examples:
        return self.past_where({})

    def past_where(self, only: Mapping[str, str]) -> Examples:
        rows = self.source.with_role("training", only)
        return self.source.sample(
            rows.filter(rows.label.notnull()), self.settings.learning.most_examples, with_graph=True
        )

    @cached_property
    def today(self) -> Examples:
        return self.today_where({}, with_graph=False)

    def today_where(self, only: Mapping[str, str], with_graph: bool) -> Examples:
        return self.source.sample(self.source.with_role("scoring", only), TODAYS_SAMPLE, with_graph)

    def train(self, champion: Run | None) -> None:
        train(self.task, self.past, self.today, self.given, self.registry, champion)

    def watched(self, issue: Issue, champion: Run) -> Issue:
        drift = drift_from(champion.reference, self.today) if len(self.today) else {}
        reason = self._why_retrain(champion, drift)
        return replace(issue, retraining_reason=reason, drift=drift, realised=list(self._realised()))

    def _why_retrain(self, champion: Run, drift: dict[str, float]) -> str | None:
        if self.given.history_days >= 2 * champion.history_days:
            return "there is twice the history that it learned from"
        drifted = [name for name, index in drift.items() if index > DRIFTED]
        return f"its inputs have drifted ({', '.join(drifted)})" if drifted else None

    def _realised(self) -> Iterator[dict[str, Any]]:
        for issue in self.registry.first_issues_of_months(self.name, self.given.definition):
            issued_on = date.fromisoformat(str(issue.as_of_date))
            if (self.given.as_of - issued_on).days < self.task.horizon_days:
                continue
            outcomes = self.source.with_role("review")
            outcomes = outcomes.filter(outcomes.cut_off_date == issued_on, outcomes.label.notnull())
            issued = self.warehouse.parquet(self.registry.scores_path(issue))
            rows = self.warehouse.fetch(
                outcomes.select(*self.keys, "example_id", "unit", "label").join(issued, list(self.keys))
            ).sort_by("example_id")
            if len(rows):
                yield from self._reviewed(rows, str(issue.model_id), str(issue.as_of_date))

    def _reviewed(self, rows: pa.Table, model_id: str, as_of_date: str) -> Iterator[dict[str, Any]]:
        for each in score("served", "realised", self.task.metrics, Examples(columns_of(rows)), self.forecasts_of(rows)):
            yield asdict(each) | {"model_id": model_id, "as_of_date": as_of_date, "examples": len(rows)}
