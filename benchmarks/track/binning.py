"""Aligning and binning vibration, beside a pandas and scipy pipeline."""

import sys
from pathlib import Path

import duckdb

from benchmarks.measuring import measure, railhouse
from benchmarks.workspaces import fresh_workspace, saved_once, set_aside
from railhouse.simulation.card_exports import LAST_DAY
from railhouse.simulation.track_exports import Railway
from railhouse.storage import sql_text


def run(scratch: Path, seed: int) -> None:
    files = Railway(seed, metres=10_000, days=365, hz=1600).files()
    with fresh_workspace(saved_once(scratch / f"vibration-{seed}", files, "memory_gb: 2.5")) as workspace:
        deliver = set_aside(workspace, workspace.inbox.glob(f"accelerations/{LAST_DAY}*"))
        ours, theirs = (workspace.home / f"{name}.parquet" for name in ("ours", "pandas"))
        peer = measure(sys.executable, "-m", "benchmarks.track.pandas_binning", workspace.inbox, theirs)
        through_dbt = [sys.executable, "-m", "benchmarks.one_mart", workspace.home, "track.fct_signal_energy"]
        own = measure(*through_dbt, ours)
        samples = duckdb.read_parquet(str(workspace.inbox / "accelerations/*.parquet")).count("*").fetchall()[0][0]
        print(
            f"{samples:,} samples;",
            *(
                duckdb.sql(f"select count(*), avg(energy_z) from {sql_text(path)}").fetchall()
                for path in (ours, theirs)
            ),
        )
        print(f"Files to binned Parquet: {own}; pandas: {peer}; ratio {peer.seconds / own.seconds:.2f}")
        deliver()
        print(f"Two more passes: {measure(*through_dbt)}")
        print(f"The rest of that build: {railhouse(workspace, 'build')}")
