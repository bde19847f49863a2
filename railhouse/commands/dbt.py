"""Running dbt for a command."""

import os
from typing import Any

from railhouse.learning.request import Request
from railhouse.progress import progress_bar
from railhouse.project import dbt_folders
from railhouse.workspace import HOME_VARIABLE, Workspace


def run_dbt(workspace: Workspace, arguments: list[str], request: Request | None = None) -> list[str]:
    """Run dbt under a progress bar, writing nothing outside the workspace. Returns what went wrong."""
    os.environ.update({HOME_VARIABLE: str(workspace.home), "DO_NOT_TRACK": "1"})
    (request or Request()).make_current()
    with progress_bar("Starting dbt", None) as progress:
        from dbt.cli.main import dbtRunner

        def follow(event: Any) -> None:
            if event.info.name == "LogStartLine":
                progress.describe(f"Building {event.data.node_info.node_name}")
                progress.set_total(event.data.total)
                progress.advance()

        quiet = ["--log-level=none", "--log-level-file=debug", "--no-write-json"]
        command = [*arguments, *dbt_folders(workspace), *quiet]
        outcome = dbtRunner(callbacks=[follow]).invoke(command)
    if outcome.exception:
        return [str(outcome.exception)]
    return [
        f"{result.node.name}: {result.message}".replace("Invalid Input Error: ", "")
        for result in outcome.result
        if result.status in ("error", "fail")
    ]
