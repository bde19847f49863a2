"""The need task's part in a build."""

from collections.abc import Mapping
from functools import cached_property
from typing import cast

from railhouse.learning.example_source import ExampleSource
from railhouse.learning.forecast_service import ForecastService
from railhouse.learning.service import Comparison
from railhouse.learning.task import Task
from railhouse.track.profiles import SectionExamples


class NeedService(ForecastService):
    name, keys = "need", ("line_id", "direction", "section", "work_type")
    without_examples = "no section has a recent pass"

    @cached_property
    def task(self) -> Task:
        from railhouse.track.tasks import need_task

        return need_task(self.settings.track.need_horizon_days)

    @cached_property
    def source(self) -> ExampleSource:
        return ExampleSource(self.warehouse, "examples", examples_of=SectionExamples.of)

    def compare(self, only: Mapping[str, str]) -> Comparison:
        from railhouse.track.comparing import compare

        past, works = cast(SectionExamples, self.past), self.warehouse.rows("works")
        return past, compare(self.task, past, works, self.settings.track.section_m, self.given.seed)
