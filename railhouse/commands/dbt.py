"""Running dbt for a command."""

import logging
import os
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from railhouse.errors import RailhouseError, with_advice
from railhouse.learning.request import Request
from railhouse.node_events import tell_of
from railhouse.own_models import PACKAGES_VARIABLE
from railhouse.progress import progress_bar
from railhouse.project import dbt_folders, start_from_installed_parse
from railhouse.publishing.summary import MOST_LISTED
from railhouse.settings import load_settings
from railhouse.spark.building import on_spark
from railhouse.workspace import DATABASE_NAME, HOME_VARIABLE, Workspace


class DbtStartError(RailhouseError):
    """dbt ran no model, as when one cannot be parsed."""


def run_dbt(
    workspace: Workspace,
    arguments: list[str],
    request: Request | None = None,
    packages: Path | None = None,
    target: str | None = None,
) -> list[str]:
    """Run dbt under a progress bar, writing nothing outside the workspace. Returns what went wrong."""
    os.environ.update({HOME_VARIABLE: str(workspace.home), "DO_NOT_TRACK": "1"})
    os.environ.pop(PACKAGES_VARIABLE, None)
    if packages:
        os.environ[PACKAGES_VARIABLE] = str(packages)
    (request or Request()).make_current()
    # dbt logs the command line, which for `erase` has people's ids.
    del sys.argv[1:]
    # On a full disk, each line that cannot be logged would print a traceback.
    logging.raiseExceptions = False
    settings = load_settings(workspace)
    start_from_installed_parse(workspace)
    engine = on_spark(workspace, settings) if (target or settings.target) == "spark" else nullcontext(list[str]())
    with engine as for_engine, progress_bar("Starting dbt", None) as progress:
        from dbt.cli.main import dbtRunner

        def follow(event: Any) -> None:
            tell_of(event)
            if event.info.name == "LogStartLine":
                progress.describe(f"Building {event.data.node_info.node_name}")
                progress.set_total(event.data.total)
                progress.advance()

        quiet = ["--log-level=none", "--log-level-file=debug", "--no-write-json"]
        command = [*arguments, *for_engine, *dbt_folders(workspace), *quiet]
        outcome = dbtRunner(callbacks=[follow]).invoke(command)
    if outcome.exception:
        hint = f"\n{workspace.build} holds nothing of its own, and can be deleted." * (
            DATABASE_NAME in str(outcome.exception)
        )
        raise DbtStartError(with_advice(_cause(str(outcome.exception)) + hint))
    failed = [result for result in outcome.result.results if result.status in ("error", "fail")]
    return [f"{result.node.name}: {_cause(str(result.message))}" for result in failed[:MOST_LISTED]]


def _cause(message: str) -> str:
    """dbt adds a traceback even to a failure that Railhouse has put in words."""
    return re.split(r"\brailhouse\.errors\.\w+: |\bOSError: ", message)[-1].replace("Invalid Input Error: ", "").strip()
