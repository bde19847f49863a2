"""Landing and cleaning recorder logs, beside a straightforward pandas pipeline."""

import shutil
import sys
from pathlib import Path

import duckdb

from benchmarks.measuring import measure, railhouse
from benchmarks.workspaces import fresh_workspace, saved_once, set_aside
from railhouse.simulation.card_exports import LAST_DAY, card_files
from railhouse.storage import sql_text

TRAINS, DAYS, INSTANTS_A_DAY = 50, 21, 2500


def run(scratch: Path, seed: int) -> None:
    files = card_files(seed, TRAINS, DAYS, INSTANTS_A_DAY, days_a_download=(1, 2))
    exports = saved_once(scratch / f"logs-{seed}", files, "equipment: {fault_forecasts: false}")
    with fresh_workspace(exports) as workspace:
        logs = workspace.inbox / "equipment_logs"
        deliver = set_aside(workspace, logs.glob(f"*/*{LAST_DAY.item():%Y%m%d}*"))
        print(f"{len(list(logs.glob('*/*'))):,} files")
        ours, theirs = (workspace.home / f"{name}.parquet" for name in ("ours", "pandas"))
        peer = measure(sys.executable, "-m", "benchmarks.equipment.pandas_cleaning", logs, theirs)
        through_dbt = [sys.executable, "-m", "benchmarks.one_mart", workspace.home, "equipment.fct_equipment_records"]
        own = measure(*through_dbt, ours)
        totals = "select count(*), count(fault_type), sum(stm_state), round(avg(psu_supply_v), 3) from"
        print(*(duckdb.sql(f"{totals} {sql_text(path)}").fetchall() for path in (ours, theirs)))
        print(f"Files to cleaned Parquet: {own}; pandas: {peer}; ratio {peer.seconds / own.seconds:.1f}")

        for folder in (workspace.build, workspace.landing):
            shutil.rmtree(folder)
        print(f"A whole first build, with every mart, its tests and publishing: {railhouse(workspace, 'build')}")
        deliver()
        print(f"Landing and cleaning one more day: {measure(*through_dbt)}")
        print(f"The rest of that build: {railhouse(workspace, 'build')}")
