"""The folder that holds everything of one operator."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from railhouse.errors import RailhouseError

HOME_VARIABLE = "RAILHOUSE_HOME"
DATABASE_NAME = "railhouse.duckdb"


@dataclass(frozen=True)
class Workspace:
    home: Path

    @classmethod
    def find(cls, home: Path | None = None) -> "Workspace":
        return cls(Path(home or os.environ.get(HOME_VARIABLE) or "workspace").expanduser().resolve())

    def require_existing(self) -> None:
        if not self.inbox.is_dir() and not self.landing.is_dir():
            raise RailhouseError(f"{self.home} is no workspace. Name yours with --home, or run `railhouse init`.")

    @property
    def settings_file(self) -> Path:
        return self.home / "railhouse.yml"

    @property
    def inbox(self) -> Path:
        return self.home / "inbox"

    @cached_property
    def landing(self) -> Path:
        from railhouse.settings import load_settings

        return self.home / (load_settings(self).landing or "landing")

    @property
    def private(self) -> Path:
        return self.home / "private"

    @property
    def erasures(self) -> Path:
        return self.private / "erasures.json"

    @property
    def own_models(self) -> Path:
        return self.home / "models"

    @property
    def prefect(self) -> Path:
        """The flows' state, and the local server's history of runs."""
        return self.home / "prefect"

    @property
    def registry(self) -> Path:
        return self.home / "registry"

    def scores(self, task: str) -> Path:
        """A task's newest scores, until publishing copies them to the registry."""
        return self.build / "scores" / f"{task}.parquet"

    def scratch(self, model: str) -> Path:
        """Where a Python model streams its rows for dbt to read."""
        return self.build / "scratch" / f"{model}.parquet"

    @property
    def build(self) -> Path:
        return self.home / "build"

    @property
    def published(self) -> Path:
        return self.home / "published"

    @property
    def published_database(self) -> Path:
        return self.published / DATABASE_NAME

    @property
    def report(self) -> Path:
        return self.published / "report"

    @property
    def demo_marker(self) -> Path:
        """Lists the files that `railhouse demo` wrote."""
        return self.home / "simulated.json"
