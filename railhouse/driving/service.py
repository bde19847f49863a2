"""The mode task's part in a build."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from railhouse.driving.loading import Group, groups_in, sample
from railhouse.learning.examples import Examples
from railhouse.learning.model import Model
from railhouse.learning.registry import Issue, Run
from railhouse.learning.service import Comparison, Service
from railhouse.learning.task import Task
from railhouse.learning.training import TooLittleDataError

FEWEST_RUNS = 30
# For each section and stop pattern.
MOST_RUNS = {"quick": 8000, "paper": 50_000}


class ModeService(Service):
    name = "mode"

    @cached_property
    def task(self) -> Task:
        from railhouse.driving.tasks import mode_task

        return mode_task(self.settings.learning.preset)

    def compare(self, only: Mapping[str, str]) -> Comparison:
        self._require_groups()
        from railhouse.driving.comparing import compare
        from railhouse.driving.training import tested_groups

        runs = self._sample(tested_groups(self._groups)[0])
        return runs, compare(self.task, runs, self.settings.learning.preset, self.given.seed)

    def train(self, champion: Run | None) -> None:
        self._require_groups()
        from railhouse.driving.training import train

        train(self.task, self._groups, self._sample, self.given, self.registry, champion)

    def watched(self, issue: Issue, champion: Run) -> Issue:
        from railhouse.driving.catalogue import Catalogue

        catalogue = Catalogue.of(Model.of(self.registry, champion))
        if unknown := [group["section_id"] for group in self._groups if catalogue.number_of(group) is None]:
            return replace(issue, retraining_reason=f"sections such as {unknown[0]} now have enough runs for modes")
        if sum(min(group["runs"], self._most_runs) for group in self._groups) >= 2 * champion.examples:
            return replace(issue, retraining_reason="there are twice the runs that it learned from")
        return issue

    @property
    def _most_runs(self) -> int:
        return MOST_RUNS[self.settings.learning.preset]

    @cached_property
    def _groups(self) -> list[Group]:
        return [group for group in groups_in(self.warehouse) if group["runs"] >= FEWEST_RUNS]

    def _require_groups(self) -> None:
        if not self._groups:
            raise TooLittleDataError(f"no section has {FEWEST_RUNS} runs with one stop pattern")

    def _sample(self, group: Group) -> Examples:
        return sample(self.warehouse, group, self._most_runs)
