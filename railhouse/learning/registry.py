"""Trained models, which of them serves, and the scores that they have issued."""

import json
import shutil
from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from railhouse.errors import RailhouseError, suggestion
from railhouse.storage import replacing
from railhouse.workspace import Workspace

# See docs/architecture.md.
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Run:
    """One training, or one comparison. Only a training leaves a model."""

    model_id: str
    task: str
    # The method that was refitted to all the data. None for a comparison.
    method: str | None
    # The newest day that it has seen, and the days of history up to then.
    cut_off_date: str
    history_days: int
    examples: int
    seed: int
    settings: dict[str, Any]
    # Of the settings that define the task, such as its horizon. A model serves only while they hold.
    definition: str
    code_version: str
    scores: list[dict[str, Any]]
    verdict: str = ""
    # The inputs' distributions on its cut-off day.
    reference: dict[str, Any] = field(default_factory=dict)
    # For each method, what it found, such as the inputs that matter.
    findings: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    trained_at: str = field(default_factory=lambda: datetime.now(UTC).replace(tzinfo=None).isoformat())


@dataclass(frozen=True)
class Issue:
    """What a task published for one day."""

    task: str
    as_of_date: str | None
    model_id: str | None
    note: str | None
    retraining_reason: str | None = None
    drift: dict[str, float] = field(default_factory=dict)
    # Scores of earlier issues whose outcome is now known.
    realised: list[dict[str, Any]] = field(default_factory=list)
    # For a task that is scored every day, the last day whose scores are kept. Later ones wait for more records.
    settled_date: str | None = None


class Registry:
    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.registry
        self._index_path = self._folder / "registry.json"
        self._index = (
            _read(self._index_path)
            if self._index_path.exists()
            else {"format": FORMAT_VERSION, "line": {}, "latest": {}}
        )
        if self._index["format"] > FORMAT_VERSION:
            raise RailhouseError(
                f"{self._folder} has format {self._index['format']}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade Railhouse."
            )

    def runs(self) -> list[Run]:
        return sorted(
            (Run(**_read(path)) for path in self._folder.glob("models/*/run.json")), key=lambda run: run.trained_at
        )

    def run(self, model_id: str) -> Run:
        runs = {run.model_id: run for run in self.runs() if run.method}
        if model_id not in runs:
            raise RailhouseError(
                f"There is no model '{model_id}'; " + (suggestion(model_id, runs) if runs else "none is trained.")
            )
        return runs[model_id]

    def next_id(self, prefix: str) -> str:
        runs = self._folder.glob(f"models/{prefix}-[0-9]*/run.json")
        numbers = (int(path.parent.name.rpartition("-")[2]) for path in runs)
        return f"{prefix}-{max(numbers, default=0) + 1}"

    def state_path(self, model_id: str) -> Path:
        return self._folder / "models" / model_id / "state.safetensors"

    def add(self, run: Run, is_promoted: bool = False, over: Run | None = None) -> None:
        """Save the model's state first. A model exists once its run does, so that is written last."""
        if is_promoted:
            self.promote(run, over)
        else:
            self.retire(run)
        _write(self.state_path(run.model_id).with_name("run.json"), asdict(run))

    def line(self, task: str) -> list[Run]:
        """The models that may serve, the preferred one last."""
        runs = {run.model_id: run for run in self.runs()}
        return [runs[model_id] for model_id in self._index["line"].get(task, []) if model_id in runs]

    def candidates(self, task: str, definition: str, method: str | None) -> list[Run]:
        return [run for run in self.line(task) if run.definition == definition and method in (None, run.method)]

    def champion(self, task: str, definition: str, method: str | None, as_of: date) -> Run | None:
        """A model that has seen records after the as-of day is not used."""
        usable = [run for run in self.candidates(task, definition, method) if run.cut_off_date <= as_of.isoformat()]
        return usable[-1] if usable else None

    def promote(self, run: Run, over: Run | None) -> None:
        """Just ahead of that model, or last in line, so that a stand-in displaces no model for a later day."""
        line = [model_id for model_id in self._index["line"].get(run.task, []) if model_id != run.model_id]
        line.insert(line.index(over.model_id) + 1 if over else 0, run.model_id)
        self._index["line"][run.task] = line
        self._save_index()

    def retire(self, run: Run) -> None:
        if run.model_id in (line := self._index["line"].get(run.task, [])):
            line.remove(run.model_id)
        self._save_index()

    def record_issue(self, issue: Issue, scores: Path) -> None:
        """What a model first issued for a day stays as it was."""
        if issue.model_id and not (path := self.scores_path(issue).with_suffix(".json")).exists():
            with replacing(self.scores_path(issue)) as draft:
                shutil.copyfile(scores, draft)
            _write(path, asdict(issue))
        if issue.model_id and issue.settled_date:
            with scores.open("rb") as file:
                self._record_days(issue.task, pq.read_table(file), issue.settled_date)
        self._index["latest"][issue.task] = asdict(issue)
        self._save_index()

    def _record_days(self, task: str, scores: pa.Table, settled_date: str) -> None:
        """Only the newest day is ever written again, as its records come in."""
        newest = max((path.stem for path in self.issued_days(task)), default="")
        for day in sorted(
            day for day in scores["as_of_date"].unique().to_pylist() if newest <= str(day) <= settled_date
        ):
            with replacing(self._folder / "daily" / task / f"{day}.parquet") as draft:
                pq.write_table(scores.filter(pc.field("as_of_date") == day), draft)

    def issued_days(self, task: str) -> list[Path]:
        return sorted(self._folder.glob(f"daily/{task}/????-??-??.parquet"))

    def scores_path(self, issue: Issue) -> Path:
        return self._folder / "issued" / issue.task / f"{issue.as_of_date}_{issue.model_id}.parquet"

    def score_files(self) -> list[Path]:
        """With any that a killed build left half-written."""
        return sorted(path for folder in ("issued", "daily") for path in self._folder.glob(f"{folder}/*/*.parquet*"))

    def issues(self) -> list[Issue]:
        return [Issue(**_read(path)) for path in sorted(self._folder.glob("issued/*/*.json"))]

    def first_issues_of_months(self, task: str, definition: str) -> list[Issue]:
        """Scores can only be checked against outcomes as they were then defined."""
        models = {run.model_id for run in self.runs() if (run.task, run.definition) == (task, definition)}
        issues = [issue for issue in self.issues() if issue.model_id in models]
        return list({str(issue.as_of_date)[:7]: issue for issue in reversed(issues)}.values())

    def latest_issues(self) -> list[Issue]:
        return [Issue(**issue) for issue in self._index["latest"].values()]

    def _save_index(self) -> None:
        _write(self._index_path, self._index)


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        raise RailhouseError(f"{path} is damaged. Restore it from a backup.") from None


def _write(path: Path, content: object) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(content, indent=1, default=str))
