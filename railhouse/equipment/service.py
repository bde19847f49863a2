"""The fault task's part in a build. It samples whole trains, and is watched and reviewed every day."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np
import pyarrow.compute as pc

from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.sizes import sizes_of
from railhouse.equipment.tasks import fault_task
from railhouse.learning.example_source import ExampleSource
from railhouse.learning.examples import Examples
from railhouse.learning.forecast_service import ForecastService
from railhouse.learning.registry import Issue, Run
from railhouse.learning.service import Comparison
from railhouse.learning.task import Task
from railhouse.learning.warehouse import Warehouse

# Beyond this many signals, fewer train-days are learned from, so that memory stays the same.
USUAL_SIGNALS = 20


class FleetSource(ExampleSource):
    def __init__(self, warehouse: Warehouse, name: str) -> None:
        super().__init__(warehouse, name, examples_of=FleetExamples.of)

    def sample(self, expression: Any, most_rows: int, with_graph: bool) -> Examples:
        """`most_rows` counts train-days. Trains stay whole, since an alert depends on the days before it."""
        most_days = most_rows * min(1, USUAL_SIGNALS / max(1, len(self.warehouse.rows("signals"))))
        trains = self.warehouse.fetch(
            expression.group_by("unit").aggregate(days=expression.cut_off_date.nunique())
        ).sort_by("unit")
        fitting = trains["unit"].to_numpy()[: max(1, sum(trains["days"].to_numpy().cumsum() <= most_days))]
        return self.load(expression.filter(expression.unit <= int(fitting.max(initial=0))), with_graph)[0]


class FaultService(ForecastService):
    name, keys = "fault", ("train_id", "fault_type", "cut_off_date")
    without_examples = "the logs show no fault to learn from"

    @cached_property
    def task(self) -> Task:
        return fault_task(self.settings)

    @cached_property
    def source(self) -> ExampleSource:
        return FleetSource(self.warehouse, "examples")

    def obstacle(self) -> str | None:
        """A trained model goes on serving through days without examples."""
        return super().obstacle() if self.plan["obstacle"] or not self.plan["first_trained_date"] else None

    @cached_property
    def today(self) -> Examples:
        """One day of a small fleet is too little to tell drift from chance."""
        return self.source.sample(
            self.source.with_role("watch"), self.settings.learning.most_examples, with_graph=False
        )

    def compare(self, only: Mapping[str, str]) -> Comparison:
        from railhouse.equipment.comparing import compare

        return self.past, compare(self.task, cast(FleetExamples, self.past), sizes_of(self.settings), self.given.seed)

    def watched(self, issue: Issue, champion: Run) -> Issue:
        settled = self.plan["settled_date"]
        return replace(super().watched(issue, champion), settled_date=settled and str(settled))

    def _realised(self) -> Iterator[dict[str, Any]]:
        paths, warehouse = self.registry.issued_days(self.name), self.warehouse
        models = [run.model_id for run in self.registry.runs() if run.definition == self.given.definition]
        if not paths:
            return
        outcomes, issued = self.source.with_role("review"), warehouse.parquet(*paths)
        issued = issued.filter(issued.model_id.isin(models)).rename(cut_off_date="as_of_date")
        rows = warehouse.fetch(outcomes.filter(outcomes.label.notnull()).join(issued, list(self.keys))).sort_by(
            "example_id"
        )
        rows = rows.append_column("type", pc.index_in(rows["fault_type"], rows["fault_type"].unique()))
        months = rows["cut_off_date"].to_numpy().astype("datetime64[M]")
        for month in np.unique(months):
            own = rows.filter(months == month)
            # A month in which the model changed goes under the one that began it.
            first = own.sort_by("cut_off_date").slice(0, 1).to_pylist()[0]
            yield from self._reviewed(own, first["model_id"], str(first["cut_off_date"]))
