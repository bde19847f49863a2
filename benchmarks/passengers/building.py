"""Whole builds through `railhouse build`: from nothing, and with one more day's file."""

import os
from pathlib import Path

import duckdb

from benchmarks.measuring import railhouse
from benchmarks.passengers.tickets import LAST_DAY_FILE
from benchmarks.workspaces import fresh_workspace
from railhouse.storage import sql_text
from railhouse.workspace import Workspace


def first_build(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        print(f"First build: {railhouse(workspace, 'build')}")


def one_more_day(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        first = railhouse(workspace, "build")
        os.link(exports / LAST_DAY_FILE, workspace.inbox / "tickets" / LAST_DAY_FILE)
        daily = railhouse(workspace, "build")
        after_daily = checksums(workspace)
        unchanged = railhouse(workspace, "build")
        refresh = railhouse(workspace, "build", "--full-refresh")
        if checksums(workspace) != after_daily:
            raise AssertionError("one more day and a full refresh gave different tables")
    print(f"Full build from the files: {first}")
    print(f"Full refresh from landed rows: {refresh}")
    print(f"One more day, with the same tables as that refresh: {daily}")
    print(
        f"  {daily.seconds / first.seconds:.2f} of the full build, {daily.seconds / refresh.seconds:.2f} of the refresh"
    )
    print(f"Nothing new: {unchanged}")


def checksums(workspace: Workspace) -> dict[str, object]:
    """The row count and an order-free hash of every value, for each passenger mart."""
    return {
        path.stem: duckdb.sql(f"select count(*), sum(hash(mart)) from {sql_text(path)} as mart").fetchall()
        for path in (workspace.published / "parquet/passengers").iterdir()
    }
