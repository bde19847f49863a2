"""The safety task's part in a build."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from railhouse.learning.registry import Issue, Run
from railhouse.learning.service import Comparison, Service
from railhouse.learning.task import Task
from railhouse.learning.training import TooLittleDataError, train
from railhouse.safety.loading import measured_samples
from railhouse.safety.recordings import Samples

MOST_SAMPLES = {"quick": 100_000, "paper": 2_000_000}


class SafetyService(Service):
    name = "safety"

    @cached_property
    def task(self) -> Task:
        from railhouse.safety.tasks import safety_task

        own = self.settings.safety
        return safety_task(own.horizon_m, self.settings.learning.preset, own.test_from_m)

    @property
    def _most_samples(self) -> int:
        return MOST_SAMPLES[self.settings.learning.preset]

    @cached_property
    def _samples(self) -> Samples:
        if not self.plan["measured_samples"]:
            raise TooLittleDataError("no run has measures or wheel forces to learn from")
        return measured_samples(self.warehouse, self._most_samples, self.settings.safety.horizon_m)

    def compare(self, only: Mapping[str, str]) -> Comparison:
        from railhouse.safety.comparing import compare

        return self._samples, compare(self.task, self._samples, self.given.seed)

    def train(self, champion: Run | None) -> None:
        samples = self._samples
        train(self.task, samples, samples, self.given, self.registry, champion)

    def watched(self, issue: Issue, champion: Run) -> Issue:
        if min(self.plan["measured_samples"], self._most_samples) >= 2 * champion.examples:
            return replace(issue, retraining_reason="there are twice the measured samples that it learned from")
        return issue
