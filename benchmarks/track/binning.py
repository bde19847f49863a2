"""Aligning and binning vibration, beside a pandas and scipy pipeline."""

import sys
from pathlib import Path

import duckdb

from benchmarks.measuring import fresh_workspace, measure, railhouse
from railhouse.simulation.card_exports import LAST_DAY
from railhouse.simulation.exports import save
from railhouse.simulation.track_exports import Railway
from railhouse.storage import sql_text


def run(scratch: Path, seed: int) -> None:
    exports = scratch / f"vibration-{seed}"
    if not (exports / "railhouse.yml").exists():
        save(exports / "inbox", Railway(seed, metres=10_000, days=365, hz=1600).files())
        (exports / "railhouse.yml").write_text("memory_gb: 2.5\n")
    with fresh_workspace(exports) as workspace:
        last_day = list(workspace.inbox.glob(f"accelerations/{LAST_DAY}*"))
        for path in last_day:
            path.unlink()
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
        for path in last_day:
            path.hardlink_to(exports / path.relative_to(workspace.home))
        print(f"Two more passes: {measure(*through_dbt)}")
        print(f"The rest of that build: {railhouse(workspace, 'build')}")
