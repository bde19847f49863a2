"""A `railhouse` command as a Prefect task.

It runs in a child process, since dbt's and torch's threads would outlive a timeout and race the retry.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator

from prefect import State, get_run_logger, task
from prefect.artifacts import create_table_artifact
from prefect.cache_policies import NO_CACHE
from prefect.states import Completed, Failed

from railhouse.errors import RailhouseError
from railhouse.node_events import WANTED_VARIABLE, NodeEvent
from railhouse.processes import as_parent
from railhouse.settings.schedule import ScheduleSettings
from railhouse.workspace import Workspace

LINES_IN_A_FAILURE = 30


class StepError(RailhouseError):
    def __init__(self, message: str, exit_status: int = 1) -> None:
        super().__init__(message)
        self.exit_status = exit_status


def run_step(workspace: Workspace, settings: ScheduleSettings, *arguments: str) -> None:
    step = _command.with_options(
        name=" ".join(arguments), retries=settings.retries, retry_delay_seconds=settings.retry_delay_seconds
    )
    step([*arguments, "--home", str(workspace.home)], settings.timeout_minutes)


@task(cache_policy=NO_CACHE, persist_result=False)
def _command(arguments: list[str], timeout_minutes: float) -> None:
    said: list[str] = []
    is_late = threading.Event()
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "railhouse", *arguments],
        env=os.environ | as_parent() | {WANTED_VARIABLE: "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as child:

        def end() -> None:
            if child.poll() is None:
                is_late.set()
                child.kill()

        timer = threading.Timer(60 * timeout_minutes, end)
        timer.start()
        try:
            _show_nodes(_events(child.stdout or [], said))
            status = child.wait()
        finally:
            timer.cancel()
            child.kill()
    if is_late.is_set():
        raise StepError(f"`railhouse {arguments[0]}` was ended after {timeout_minutes:g} minutes (timeout_minutes).")
    if status:
        cause = "was killed, perhaps for want of memory" if status < 0 else f"exited with {status}"
        raise StepError("\n".join([f"`railhouse {arguments[0]}` {cause}.", *said[:LINES_IN_A_FAILURE]]), max(status, 1))


def _events(lines: Iterable[str], said: list[str]) -> Iterator[NodeEvent]:
    logger = get_run_logger()
    for line in lines:
        if event := NodeEvent.in_line(line):
            yield event
        elif line.strip():
            said.append(line.rstrip())
            logger.info("%s", said[-1])


def _show_nodes(events: Iterator[NodeEvent]) -> None:
    """A task for each model as it ends, and for each test that fails."""
    results = []
    for result in events:
        results.append(result)
        if result.kind in ("model", "seed") or result.status in ("error", "fail"):
            _node.with_options(name=result.name)(result, return_state=True)
    if results:
        rows = [
            {"node": each.name, "kind": each.kind, "status": each.status, "seconds": round(each.seconds, 2)}
            for each in results
        ]
        create_table_artifact(rows, "railhouse-dbt-results", "Each dbt model and test.")


@task(cache_policy=NO_CACHE, persist_result=False)
def _node(result: NodeEvent) -> State[None]:
    if result.status == "skipped":
        return Completed(name="Skipped", message="Something that it depends on failed.")
    return (Completed if result.status == "success" else Failed)(message=result.message)
