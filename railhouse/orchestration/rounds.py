"""A flow's steps. One that fails holds up no other, and fails the flow at the end."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from railhouse.errors import SOME_DOMAINS_FAILED
from railhouse.orchestration.attendance import attended
from railhouse.orchestration.steps import StepError, run_step
from railhouse.settings.schedule import ScheduleSettings
from railhouse.workspace import Workspace


@dataclass
class Round:
    workspace: Workspace
    settings: ScheduleSettings
    failures: dict[tuple[str, ...], StepError] = field(default_factory=dict)

    def run(self, *command: str) -> bool:
        """Returns whether it did its work, at least for some domains."""
        try:
            run_step(self.workspace, self.settings, *command)
        except StepError as failure:
            self.failures[command] = failure
            return failure.exit_status == SOME_DOMAINS_FAILED
        self.failures.pop(command, None)
        return True

    def retrain(self, domains: list[str]) -> None:
        trained = [domain for domain in domains if self.run("train", domain)]
        if trained:
            self.run("build")


@contextmanager
def round_of(home: str, flow: str) -> Iterator[Round]:
    workspace = Workspace.find(Path(home))
    with attended(workspace, flow) as settings:
        yield (steps := Round(workspace, settings))
        if steps.failures:
            build = steps.failures.get(("build",))
            raise StepError(
                "\n".join(map(str, steps.failures.values())), build.exit_status if build else SOME_DOMAINS_FAILED
            )
