"""What SQL needs to know of the registry, to prepare past examples only when they will be used."""

from datetime import date

import pyarrow as pa

from railhouse.learning.registry import Registry
from railhouse.learning.request import Request
from railhouse.settings import Settings
from railhouse.workspace import Workspace

_DATED = pa.schema({"task": pa.string(), "cut_off_date": pa.date32()})


def registry_tables(workspace: Workspace, settings: Settings) -> dict[str, pa.Table]:
    registry = Registry(workspace)
    terms, is_build = settings.task_terms(), Request.current().action == "build"
    dated = {
        "champions": [
            (task, run.cut_off_date) for task in terms for run in registry.candidates(task, *terms[task]) if is_build
        ],
        "issues": [
            (task, str(issue.as_of_date))
            for task, (definition, _) in terms.items()
            for issue in registry.first_issues_of_months(task, definition)
        ],
        "issued_days": [(task, path.stem) for task in terms for path in registry.issued_days(task)],
    }
    return {
        name: pa.Table.from_pylist(
            [{"task": task, "cut_off_date": date.fromisoformat(day)} for task, day in rows], _DATED
        )
        for name, rows in dated.items()
    }
