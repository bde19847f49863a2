"""Running a command as a user would, and what it cost."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from railhouse.storage import sql_text
from railhouse.workspace import Workspace


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_gb:.1f} GB"


def measure(*arguments: object, cwd: Path | None = None) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen([str(argument) for argument in arguments], stdout=subprocess.DEVNULL, cwd=cwd)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9)


def railhouse_build(workspace: Workspace, *options: str) -> Cost:
    return measure(Path(sys.executable).with_name("railhouse"), "build", "--home", workspace.home, *options)


@contextmanager
def fresh_workspace(exports: Path) -> Iterator[Workspace]:
    home = exports.with_name("workspace")
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(exports, home, copy_function=os.link)
    try:
        yield Workspace(home)
    finally:
        shutil.rmtree(home)


def checksums(workspace: Workspace) -> dict[str, object]:
    """The row count and an order-free hash of every value, for each passenger mart."""
    return {
        path.stem: duckdb.sql(f"select count(*), sum(hash(mart)) from {sql_text(path)} as mart").fetchall()
        for path in (workspace.published / "parquet/passengers").iterdir()
    }
