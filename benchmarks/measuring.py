"""Running a command as a user would, and what it cost."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from railhouse.project import PROJECT, dbt_folders
from railhouse.workspace import HOME_VARIABLE, Workspace

BIN = Path(sys.executable).parent
SECONDS_A_SAMPLE = 0.2


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float
    output: str = field(default="", repr=False)

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 3 else 1}f} s, {self.peak_gb:.1f} GB"


def measure(*arguments: object, variables: Mapping[str, str] = {}) -> Cost:
    """The peak is that of the process together with its children, and of no earlier command."""
    with tempfile.TemporaryFile("w+") as output:
        started, has_ended, peaks = time.perf_counter(), threading.Event(), [0]
        process = psutil.Popen(
            [*map(str, arguments)], stdout=output, stderr=output, cwd=PROJECT, env={**os.environ, **variables}
        )

        def sample() -> None:
            # The kernel's own record of the peak would start from this process's size.
            while not has_ended.wait(min(SECONDS_A_SAMPLE, 0.02 + (time.perf_counter() - started) / 20)):
                with suppress(psutil.Error):
                    peaks.append(sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))

        threading.Thread(target=sample).start()
        _, status, _ = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        has_ended.set()
        output.seek(0)
        if status:
            raise subprocess.SubprocessError(f"{arguments} failed:\n{output.read()[-3000:]}")
        return Cost(seconds, max(peaks) / 1e9, output.read())


def railhouse(workspace: Workspace, *arguments: object, variables: Mapping[str, str] = {}) -> Cost:
    return measure(BIN / "railhouse", *arguments, "--home", workspace.home, variables=variables)


def dbt(workspace: Workspace, *arguments: str) -> Cost:
    return measure(BIN / "dbt", *arguments, *dbt_folders(workspace), variables={HOME_VARIABLE: str(workspace.home)})
