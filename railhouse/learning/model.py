"""A registered model, read into memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from railhouse.learning.persistence import read_state, with_state
from railhouse.learning.registry import Registry, Run
from railhouse.learning.task import Array, Estimator, Task
from railhouse.workspace import Workspace


@dataclass(frozen=True)
class Model:
    """Plain data, so that work can take it to a cluster's executors."""

    run: Run
    state: Mapping[str, Array]

    @classmethod
    def of(cls, registry: Registry, run: Run) -> Self:
        return cls(run, read_state(registry.state_path(run.model_id)))

    @classmethod
    def named(cls, model_id: str, workspace: Workspace | None = None) -> Self:
        registry = Registry(workspace or Workspace.find())
        return cls.of(registry, registry.run(model_id))

    def estimator(self, task: Task) -> Estimator:
        return with_state(task.methods[str(self.run.method)].make(self.run.seed), self.state)
