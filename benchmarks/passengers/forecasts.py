"""Training and scoring at the size of the paper's case study."""

from pathlib import Path

from benchmarks.measuring import railhouse
from benchmarks.workspaces import fresh_workspace
from railhouse.publishing.reading import open_published


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        settings = workspace.settings_file.read_text().replace("forecasts: false", "forecasts: true") + "memory_gb: 2\n"
        workspace.settings_file.write_text(settings)
        first = railhouse(workspace, "build")
        with open_published(workspace) as warehouse:
            tables = ("dim_passengers", "fct_group_forecasts", "fct_lapse_risks")
            passengers, groups, lapses = (len(warehouse.table(f"passengers.{table}")) for table in tables)
    print(f"{passengers:,} passengers, {groups:,} group forecasts and {lapses:,} lapse risks")
    print(f"First build, from landing through training and scoring to publishing: {first}")
