"""Safety on the KRRI runs: accuracy, a streaming step, and batch scoring."""

import os
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from threadpoolctl import threadpool_limits

from benchmarks.measuring import railhouse
from benchmarks.safety.krri_files import write_workspace
from railhouse.publishing.reading import open_published
from railhouse.safety.live import LiveRun
from railhouse.workspace import DATABASE_NAME, Workspace

SAMPLES_A_SECOND = 430 / 3.6 / 0.25


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        write_workspace(Path(os.environ["RAILHOUSE_PUBLIC_DATA"]) / "krri", workspace)
        print(f"First build: {railhouse(workspace, 'build')}")
        timings(workspace)
        railhouse(workspace, "compare", "safety")
        with open_published(workspace) as warehouse:
            query = """
                select protocol, method, regexp_replace(metric, '_(yq|unloading)_.*', ''),
                    list(round(value, 4) order by metric like '%yq%' desc, metric)
                from ops.fct_model_scores where model_id like '%comparison%' group by all order by all
            """
            for row in warehouse.sql(query).fetchall():
                print(" ", *row)


def timings(workspace: Workspace) -> None:
    with duckdb.connect(workspace.build / DATABASE_NAME, read_only=True) as build:
        geometry = build.sql("from staging.stg_track_geometry where line_id = 'curve'").to_arrow_table()
        channels = build.sql("select channel, signal_key from staging.stg_channels").fetchall()
        columns = ", ".join(f"number_{key} as {name}" for name, key in channels)
        query = f"select chainage_m, speed_mps, {columns} from intermediate.int_responses where run_id = 'c50'"
        rows = build.sql(f"{query} order by 1").to_arrow_table()
    run, seconds = LiveRun(workspace.home, geometry), []
    with threadpool_limits(1):
        for row in rows.to_pylist():
            started = time.perf_counter()
            run.step(row["chainage_m"], row["speed_mps"], row)
            seconds.append(time.perf_counter() - started)
    milliseconds = 1000 * np.percentile(seconds, [50, 99, 99.9])
    print("One step on one core: median {:.2f}, p99 {:.2f}, p99.9 {:.2f} ms".format(*milliseconds))

    workspace.settings_file.write_text(workspace.settings_file.read_text() + "memory_gb: 1\n")
    railhouse(workspace, "build")
    first = 0
    for runs in (100, 400):
        for number in range(first, first := first + runs):
            named = rows.append_column("run_id", pa.repeat(f"service-{number}", len(rows)))
            path = workspace.inbox / f"vehicle_responses/curve/data_{number}.parquet"
            pq.write_table(named.append_column("line_id", pa.repeat("curve", len(rows))), path)
        cost = railhouse(workspace, "build")
        log = (workspace.build / "logs/dbt.log").read_text()
        scoring = float(
            log.rpartition("incremental model learned.safety_estimates ")[2].split(" in ")[1].partition("s")[0]
        )
        pace = runs * len(rows) / SAMPLES_A_SECOND
        print(
            f"{runs} more runs: scoring at {pace / scoring:.0f}x real time; "
            f"the whole build {cost}, {pace / cost.seconds:.0f}x"
        )
