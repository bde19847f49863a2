"""What surrounds every flow run: its turn in the workspace, its summary and its alert."""

import logging
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb
from filelock import FileLock
from prefect import get_run_logger
from prefect.artifacts import create_markdown_artifact

from railhouse.errors import RailhouseError
from railhouse.orchestration.webhook import WebhookError, alert
from railhouse.processes import end_with_parent
from railhouse.publishing.summary import summarise
from railhouse.settings import load_settings
from railhouse.settings.schedule import ScheduleSettings
from railhouse.workspace import Workspace


@contextmanager
def attended(workspace: Workspace, flow: str) -> Iterator[ScheduleSettings]:
    end_with_parent()
    for name in ("prefect.flow_runs", "prefect.task_runs"):
        logging.getLogger(name).addFilter(_without_needless_traceback)
    failure = None
    try:
        with FileLock(workspace.prefect / "flow.lock"):
            yield load_settings(workspace).schedule
    except Exception as error:
        failure = str(error) or type(error).__name__
        raise
    else:
        (workspace.prefect / "last_success").touch()
    finally:
        try:
            alert(workspace, flow, failure)
        except WebhookError as error:
            get_run_logger().error("%s", error)
        _leave_summary(workspace, failure)


def _without_needless_traceback(record: logging.LogRecord) -> bool:
    if record.exc_info and isinstance(record.exc_info[1], RailhouseError):
        record.exc_info = None
    return True


def _leave_summary(workspace: Workspace, failure: str | None) -> None:
    parts = {"Failure": failure}
    with suppress(RailhouseError, duckdb.Error):
        parts["Published"] = summarise(workspace)
    # Indented, so that file names stay text.
    markdown = "\n\n".join(f"## {title}\n\n{textwrap.indent(text, '    ')}" for title, text in parts.items() if text)
    create_markdown_artifact(markdown, "railhouse-summary")
