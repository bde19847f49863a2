"""Starting Spark from the settings."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from pyspark.sql import SparkSession
from pyspark.sql.functions import pandas_udf

from railhouse.errors import RailhouseError
from railhouse.settings import Settings
from railhouse.storage import OFFLINE
from railhouse.workspace import Workspace

DRAW = "duckdb_draw"
# The models rely on these.
_FIXED = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.parquet.inferTimestampNTZ.enabled": "false",
    "spark.sql.ansi.enabled": "false",
    "spark.sql.parquet.outputTimestampType": "INT96",
    "spark.sql.parquet.int96RebaseModeInWrite": "CORRECTED",
    "spark.sql.parquet.datetimeRebaseModeInWrite": "CORRECTED",
    # Its time and memory grow exponentially with the signals that one filter checks.
    "spark.sql.constraintPropagation.enabled": "false",
    # It would rewrite a signal whose name has ${...} in it.
    "spark.sql.variable.substitute": "false",
}
_USUAL = {
    "spark.app.name": "railhouse",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    # Without it, dbt would ask for Hive, whose own metastore is slow and admits one process.
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.codegen.cache.maxEntries": "2000",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "100000",
    "spark.hadoop.fs.file.impl": "org.apache.hadoop.fs.RawLocalFileSystem",
    "spark.executorEnv.OMP_NUM_THREADS": "1",
}


def start(workspace: Workspace, settings: Settings) -> SparkSession:
    own = {
        "spark.driver.memory": f"{round(1024 * settings.memory_gb)}m",
        "spark.driver.defaultJavaOptions": shlex.quote(
            f"-Dlog4j2.configurationFile={_logging_to_file(workspace).as_uri()}"
        ),
    }
    if settings.spark.master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        own |= {
            "spark.driver.host": "127.0.0.1",
            "spark.local.dir": str(workspace.build / "spill"),
            # Spark's 200 are meant for a cluster.
            "spark.sql.shuffle.partitions": str(4 * (os.cpu_count() or 1)),
        }
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    conf = (
        _USUAL
        | own
        | {"spark.sql.warehouse.dir": str(workspace.build / "spark-warehouse")}
        | settings.spark.conf
        | _FIXED
    )
    try:
        spark = SparkSession.builder.master(settings.spark.master).config(map=conf).getOrCreate()
        spark.udf.register(DRAW, pandas_udf(lambda *columns: _draw(*columns), "long"))
    except Exception as error:
        cause = "\n".join(str(error).splitlines()[:2])
        raise RailhouseError(
            f"Spark did not start on {settings.spark.master}. It needs Java 17 or 21.\n{cause}"
        ) from None
    return spark


def _logging_to_file(workspace: Workspace) -> Path:
    (logs := workspace.build / "logs").mkdir(parents=True, exist_ok=True)
    appender = {"type": "File", "name": "file", "append": "false", "fileName": (logs / "spark.log").as_posix()}
    lines = [f"appender.file.{name} = {value}" for name, value in appender.items()]
    lines += ["rootLogger.level = warn", "rootLogger.appenderRef.file.ref = file"]
    (path := logs / "log4j2.properties").write_text("\n".join(lines), "latin-1", "backslashreplace")
    return path


def _draw(*columns: Any) -> Any:
    """DuckDB's own hash, so that both engines draw the same samples, neighbours and control group."""
    arrays = [pa.array(column, from_pandas=True) for column in columns]
    in_microseconds = [each.cast(pa.timestamp("us")) if pa.types.is_timestamp(each.type) else each for each in arrays]
    rows = pa.table(in_microseconds, [f"c{number}" for number in range(len(columns))])
    with duckdb.connect(config={**OFFLINE, "threads": 1}) as database:
        return database.from_arrow(rows).select(f"(hash(hash(*columns(*))) % {2**62})::bigint").df().iloc[:, 0]
