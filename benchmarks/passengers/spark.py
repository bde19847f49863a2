"""What a whole passenger build costs on Spark, with one reseller who has bought a million of the tickets."""

import json
from pathlib import Path

import duckdb

from benchmarks.measuring import railhouse
from benchmarks.workspaces import fresh_workspace
from railhouse.storage import sql_text

RESOLD = 1_000_000


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        duckdb.sql(f"""
            copy (
                select * replace ('resold-' || ticket_id as ticket_id, 'resold-' || order_id as order_id,
                    'reseller' as purchaser_id)
                from read_csv({sql_text(workspace.inbox / "tickets/*.csv")}, all_varchar = true) limit {RESOLD}
            ) to {sql_text(workspace.inbox / "tickets/resold.parquet")}
        """)
        (events := workspace.home / "events").mkdir()
        logged = {"enabled": "true", "dir": str(events), "compress": "false", "rolling.enabled": "false"}
        spark = {"master": "local[2]", "conf": {f"spark.eventLog.{name}": value for name, value in logged.items()}}
        settings = workspace.settings_file.read_text()
        workspace.settings_file.write_text(f"{settings}spark: {json.dumps(spark)}\n")
        print(f"DuckDB, with landing: {railhouse(workspace, 'build')}")
        print(f"Spark, from the landed rows: {railhouse(workspace, 'build', '--target=spark').seconds:.0f} s")
        with duckdb.connect(workspace.published_database, read_only=True) as published:
            ((tickets,),) = published.sql("select rows_loaded from ops.fct_feeds where feed = 'tickets'").fetchall()
        folders = {
            "landing": workspace.landing,
            "id maps": workspace.private,
            "Spark's tables": workspace.build / "spark",
            "published": workspace.published,
        }
        for name, folder in folders.items():
            size = sum(path.stat().st_size for path in folder.rglob("*") if not path.is_symlink())
            print(f"{name}: {size / tickets:.0f} MB for each million of {tickets:,} tickets")
        with next(events.iterdir()).open() as lines:
            tasks = [
                json.loads(line)["Task Metrics"]
                for line in lines
                if line.startswith('{"Event":"SparkListenerTaskEnd"') and '"Task Metrics"' in line
            ]
    seconds = [task["Executor Run Time"] / 1000 for task in tasks]
    shuffled = sum(task["Shuffle Write Metrics"]["Shuffle Bytes Written"] for task in tasks)
    print(
        f"For each million tickets: {sum(seconds) / tickets * 1e6:.0f} s of tasks, and {shuffled / tickets:.0f} MB "
        f"shuffled"
    )
    print(f"The longest of {len(seconds):,} tasks: {max(seconds):.1f} s")
