"""A task's part in a build: train if it is due, then watch the model that serves."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

import pyarrow as pa

from railhouse.learning.backtest import score
from railhouse.learning.drift import DRIFTED, drift_from
from railhouse.learning.example_source import ExampleSource
from railhouse.learning.examples import Examples, columns_of
from railhouse.learning.metrics import from_probability
from railhouse.learning.registry import Issue, Run
from railhouse.learning.task import Array
from railhouse.learning.training import Trainer

TODAYS_SAMPLE = 50_000


def _from_issued_probability(issued: pa.Table) -> Array:
    return from_probability(issued["probability"].to_numpy())


@dataclass(frozen=True)
class Service(Trainer):
    source: ExampleSource
    most_rows: int
    # The columns that identify an issued score, and how to read its forecasts back.
    keys: list[str]
    forecasts_of: Callable[[pa.Table], Array] = _from_issued_probability

    def issue(self, is_training_asked: bool, note: str | None) -> Issue:
        as_of = self.given.as_of.isoformat()
        today = self.today()
        objection = self.train_if_due(is_training_asked, self.past, today)
        if not (champion := self.champion()):
            return Issue(self.task.name, as_of, None, f"No forecasts yet: {objection}.")
        drift = drift_from(champion.reference, today) if len(today) else {}
        return Issue(
            self.task.name,
            as_of,
            champion.model_id,
            note,
            self._why_retrain(champion, drift),
            drift,
            list(self._realised()),
        )

    def past(self, only: Mapping[str, str] = {}) -> Examples:
        rows = self.source.with_role("training", only)
        return self.source.sample(rows.filter(rows.label.notnull()), self.most_rows, with_graph=True)

    def today(self, only: Mapping[str, str] = {}, with_graph: bool = False) -> Examples:
        return self.source.sample(self.source.with_role("scoring", only), TODAYS_SAMPLE, with_graph)

    def _why_retrain(self, champion: Run, drift: dict[str, float]) -> str | None:
        if self.given.history_days >= 2 * champion.history_days:
            return "there is twice the history that it learned from"
        drifted = [name for name, index in drift.items() if index > DRIFTED]
        return f"its inputs have drifted ({', '.join(drifted)})" if drifted else None

    def _realised(self) -> Iterator[dict[str, Any]]:
        warehouse = self.source.warehouse
        for issue in self.registry.first_issues_of_months(self.task.name, self.given.definition):
            issued_on = date.fromisoformat(str(issue.as_of_date))
            if (self.given.as_of - issued_on).days < self.task.horizon_days:
                continue
            outcomes = self.source.with_role("review")
            outcomes = outcomes.filter(outcomes.cut_off_date == issued_on, outcomes.label.notnull())
            issued = warehouse.parquet(self.registry.scores_path(issue))
            rows = warehouse.fetch(
                outcomes.select(*self.keys, "example_id", "unit", "label").join(issued, self.keys)
            ).sort_by("example_id")
            if len(rows):
                yield from self._reviewed(rows, str(issue.model_id), str(issue.as_of_date))

    def _reviewed(self, rows: pa.Table, model_id: str, as_of_date: str) -> Iterator[dict[str, Any]]:
        for each in score("served", "realised", self.task.metrics, Examples(columns_of(rows)), self.forecasts_of(rows)):
            yield asdict(each) | {"model_id": model_id, "as_of_date": as_of_date, "examples": len(rows)}
