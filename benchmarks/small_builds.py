"""A small build of each domain alone, beside `dbt parse`, which is the least that any dbt command takes."""

import shutil
from pathlib import Path

from benchmarks.measuring import Cost, dbt, railhouse
from benchmarks.workspaces import fresh_workspace, hold_back
from railhouse.landing.feeds import FEEDS

MAIN_FEEDS = ("tickets", "equipment_logs", "accelerations", "vehicle_responses", "recorder_events")


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        parses = dbt(workspace, "parse"), dbt(workspace, "parse")
    print("dbt parse: {}, and again {}".format(*parses))
    for main in (FEEDS[name] for name in MAIN_FEEDS):
        with fresh_workspace(exports) as workspace:
            for feed in FEEDS.values():
                if feed.domain != main.domain:
                    shutil.rmtree(workspace.inbox / feed.name, ignore_errors=True)
            deliver = hold_back(workspace, main.name)
            first = railhouse(workspace, "build")
            deliver()
            later = railhouse(workspace, "build")
        print(
            f"{main.domain}: first, with training, {_beside(first, *parses)}; one more file {_beside(later, parses[1])}"
        )


def _beside(build: Cost, *parses: Cost) -> str:
    return f"{build} ({' or '.join(f'{build.seconds / parse.seconds:.1f}' for parse in parses)} parses)"
