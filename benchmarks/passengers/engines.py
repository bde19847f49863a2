"""Chains, loyalty and competition on DuckDB and on Spark: the same model files, from the same landed Parquet.

Each engine runs in a process of its own. Its time is that of dbt's models alone, without start-up,
and includes writing the marts as tables.
"""

import json
import math
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb

from benchmarks.measuring import measure
from benchmarks.workspaces import fresh_workspace
from railhouse.landing.land import land
from railhouse.project import dbt_folders
from railhouse.settings import load_settings
from railhouse.settings.spark import SparkSettings
from railhouse.spark.building import on_spark
from railhouse.workspace import HOME_VARIABLE, Workspace

# Each mart, with a sum that depends on all of its logic.
MARTS = {
    "fct_travel_chain_links": "link_number * distance_km + coalesce(hour(departed_at), day(latest_date))",
    "fct_passenger_loyalty": "rail_loyalty + rail_loyalty_low",
    "fct_segment_loyalty": "loyalty_index + loyalty_index_high + length(loyalty_group)",
    "fct_segment_competition": "competition_intensity * revenue_at_stake",
    "fct_monthly_competition": "competition_intensity * month(month_date)",
    "fct_distance_band_competition": "competition_intensity * to_km",
}


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        land(workspace, load_settings(workspace))
        reports = {}
        for engine in ("duckdb", "spark"):
            measure(sys.executable, "-m", __name__, engine, workspace.home)
            reports[engine] = json.loads((workspace.home / f"{engine}.json").read_text())
    ours, peer = reports["duckdb"], reports["spark"]
    for mart in MARTS:
        if not all(map(math.isclose, ours["sums"][mart], peer["sums"][mart])):
            raise AssertionError(f"{mart} differs: {ours['sums'][mart]} on DuckDB, {peer['sums'][mart]} on Spark")
    for model, seconds in ours["seconds"].items():
        print(f"  {model}: {seconds:.1f} s and {peer['seconds'][model]:.1f} s")
    on_duckdb, on_spark = (sum(report["seconds"].values()) for report in (ours, peer))
    print(
        f"Same results. DuckDB: {on_duckdb:.1f} s; Spark local[2]: {on_spark:.1f} s; ratio {on_spark / on_duckdb:.1f}"
    )


def _dbt_run(workspace: Workspace, options: list[str]) -> dict[str, float]:
    from dbt.cli.main import dbtRunner

    os.environ.update({HOME_VARIABLE: str(workspace.home), "DO_NOT_TRACK": "1"})
    outcome = dbtRunner().invoke(
        ["run", *options, *dbt_folders(workspace), "--select", *(f"+{mart}" for mart in MARTS)]
    )
    if not outcome.success:
        raise RuntimeError(
            outcome.exception or [result.message for result in outcome.result if result.status == "error"]
        )
    return {
        result.node.name: result.execution_time for result in outcome.result if result.node.resource_type == "model"
    }


def _report(seconds: dict[str, float], first_row: Callable[[str], Any]) -> dict[str, Any]:
    sums = {mart: first_row(f"select count(*), sum({value}) from passengers.{mart}") for mart, value in MARTS.items()}
    return {"seconds": seconds, "sums": {mart: [float(value) for value in row] for mart, row in sums.items()}}


def _on_duckdb(workspace: Workspace) -> dict[str, Any]:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    seconds = _dbt_run(workspace, [])
    database: duckdb.DuckDBPyConnection = DuckDBConnectionManager.env().conn
    for mart in MARTS:
        started = time.perf_counter()
        database.execute(f"create table {mart}_written as from passengers.{mart}; checkpoint")
        seconds[mart] += time.perf_counter() - started
    return _report(seconds, lambda query: database.sql(query).fetchone())


def _on_spark(workspace: Workspace) -> dict[str, Any]:
    from pyspark.sql import SparkSession

    own = {"master": "local[2]", "conf": {"spark.driver.memory": "8g", "spark.sql.shuffle.partitions": "16"}}
    settings = load_settings(workspace).model_copy(update={"spark": SparkSettings.model_validate(own)})
    with on_spark(workspace, settings) as options:
        # One model at a time, so that their times add up.
        seconds = _dbt_run(workspace, [*options, "--threads=1"])
        return _report(seconds, lambda query: SparkSession.active().sql(query).first())


if __name__ == "__main__":
    name, home = sys.argv[1], Path(sys.argv[2])
    measured = {"duckdb": _on_duckdb, "spark": _on_spark}[name](Workspace(home))
    (home / f"{name}.json").write_text(json.dumps(measured))
