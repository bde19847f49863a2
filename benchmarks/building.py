"""Whole builds through `railhouse build`: from nothing, and with one more day's file."""

import os
from pathlib import Path

from benchmarks.data import LAST_DAY_FILE
from benchmarks.measuring import checksums, fresh_workspace, railhouse_build


def first_build(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        print(f"First build: {railhouse_build(workspace)}")


def one_more_day(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        first = railhouse_build(workspace)
        os.link(exports / LAST_DAY_FILE, workspace.inbox / "tickets" / LAST_DAY_FILE)
        daily = railhouse_build(workspace)
        after_daily = checksums(workspace)
        unchanged = railhouse_build(workspace)
        refresh = railhouse_build(workspace, "--full-refresh")
        if checksums(workspace) != after_daily:
            raise AssertionError("one more day and a full refresh gave different tables")
    print(f"Full build from the files: {first}")
    print(f"Full refresh from landed rows: {refresh}")
    print(f"One more day, with the same tables as that refresh: {daily}")
    print(
        f"  {daily.seconds / first.seconds:.2f} of the full build, {daily.seconds / refresh.seconds:.2f} of the refresh"
    )
    print(f"Nothing new: {unchanged}")
