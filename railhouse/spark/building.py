"""What dbt's hooks do on DuckDB, done around a run on Spark: landing before it, and publishing at its end."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import duckdb

from railhouse.errors import RailhouseError, suggestion
from railhouse.project import PROJECT
from railhouse.publishing.dbt_run import DbtRun, Mart
from railhouse.settings import Settings
from railhouse.storage import OFFLINE, read_parquet_sql, sql_name
from railhouse.workspace import Workspace


def tables_folder(workspace: Workspace, settings: Settings) -> Path:
    """In a folder of its own, since Railhouse empties it at an erasure."""
    return workspace.home / settings.spark.tables / "railhouse" if settings.spark.tables else workspace.build / "spark"


def _require_spark(settings: Settings) -> None:
    if not find_spec("pyspark") or not find_spec("dbt.adapters.spark"):
        raise RailhouseError('Spark needs the extra: `pip install ".[spark]"` in a checkout, or `make install`.')
    if not shutil.which("java", path=os.environ.get("JAVA_HOME") and f"{os.environ['JAVA_HOME']}/bin"):
        raise RailhouseError(
            "Spark needs Java 17 or 21, such as Debian's openjdk-17-jre-headless, on the PATH or in JAVA_HOME."
        )
    marts = [path.stem for path in PROJECT.glob("models/marts/*/fct_*.sql") if path.parent.name != "ops"]
    marts += ["dim_passengers"]
    for name in set(settings.spark.left_out) - set(marts):
        raise RailhouseError(f"spark.left_out: '{name}' is no mart that can be left out; {suggestion(name, marts)}")


@contextmanager
def on_spark(workspace: Workspace, settings: Settings) -> Iterator[list[str]]:
    """Gives dbt's further arguments."""
    _require_spark(settings)
    from railhouse.landing.land import land
    from railhouse.landing.sources import create_sources, sources_of
    from railhouse.publishing.postgres_address import publish_to_postgres
    from railhouse.publishing.publish import publish
    from railhouse.spark.adapter import Methods
    from railhouse.spark.session import start
    from railhouse.spark.tables import Tables

    entries, root = land(workspace, settings), tables_folder(workspace, settings)
    sources = sources_of(workspace, settings, entries)
    # Real ids never reach the cluster.
    sources["id_map"] = sources["id_map"].schema.empty_table()

    def publish_marts(report: str) -> None:
        run = DbtRun.parse(report)
        limits = {"memory_limit": f"{settings.memory_gb}GB", "temp_directory": str(workspace.build / "spill-duckdb")}
        with duckdb.connect(config={**OFFLINE, **limits, "preserve_insertion_order": False}) as database:
            create_sources(database, sources)
            issues = [Mart("learned", relation.removeprefix("learned."), "", []) for _, relation in run.issues]
            for mart in run.marts + issues:
                show_mart(database, root, mart)
            kept = [mart for mart in run.marts if mart.name not in settings.spark.left_out]
            publish(database, workspace, settings, replace(run, marts=kept), entries)
        publish_to_postgres(workspace)

    spark = start(workspace, settings)
    try:
        tables = Tables(spark, root)
        tables.show_landing(sources)
        Methods(tables, publish_marts).install()
        yield ["--target=spark"]
    finally:
        spark.stop()
        shutil.rmtree(root / "scratch", ignore_errors=True)


def show_mart(database: duckdb.DuckDBPyConnection, root: Path, mart: Mart) -> None:
    """As a view with its declared types, if Spark has built it."""
    if paths := sorted((root / mart.schema / mart.name).glob("*.parquet")):
        casts = ", ".join(
            f"{sql_name(each.name)}::{each.data_type} as {sql_name(each.name)}"
            for each in mart.columns
            if each.data_type
        )
        database.execute(f"create schema if not exists {sql_name(mart.schema)}")
        database.execute(
            f"create view {mart.sql_name} as select * {casts and f'replace ({casts})'} from {read_parquet_sql(paths)}"
        )
