"""What a Python model gets for its session on Spark."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import ibis
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from railhouse.learning.engine import PIECE, Engine, Job, Work, write_batches
from railhouse.learning.warehouse import Warehouse
from railhouse.spark.tables import Tables
from railhouse.storage import OFFLINE, read_parquet_sql

PIECES_A_CORE, EXECUTOR_MEMORY = 2, "1GB"


class SparkEngine(Engine):
    dialect = "pyspark"

    def __init__(self, tables: Tables) -> None:
        self._tables, self.sql = tables, tables.spark.sql
        # Ibis compiles for Spark only once this backend's options are loaded.
        assert ibis.pyspark
        self._pieces = PIECES_A_CORE * max(
            tables.spark.sparkContext.defaultParallelism,
            int(tables.spark.conf.get("spark.sql.shuffle.partitions")) // 8,
        )

    def name(self, name: str, relation: DataFrame) -> None:
        relation.createOrReplaceTempView(name)

    def schema(self, name: str) -> pa.Schema:
        return _local(to_arrow_schema(self._tables.spark.table(name).schema))

    def fetch(self, sql: str) -> pa.Table:
        rows = self.sql(sql).toArrow()
        return rows.cast(_local(rows.schema))

    def files(self, paths: Sequence[Path]) -> DataFrame:
        """Copies, since executors need not see the workspace."""
        folder = self._tables.scratch()
        for number, path in enumerate(paths):
            shutil.copyfile(path, folder / f"{number}.parquet")
        return self._tables.read(pq.read_schema(paths[0]), folder)

    def spread(self, job: Job, whole: Warehouse) -> DataFrame:
        """Each executor runs the work on its piece of the inputs, in a DuckDB of its own."""
        folder = self._tables.scratch()
        for name, table in job.split(self._by).items():
            rows = self.sql(self.compiled(table))
            rows.drop(PIECE).limit(0).write.parquet(str(folder / "empty" / name))
            is_split = PIECE in rows.columns
            writer = rows.repartition(PIECE).write.partitionBy(PIECE) if is_split else rows.write
            writer.parquet(str(folder / ("split" if is_split else "whole") / name))
        pieces = sorted({int(path.name.partition("=")[2]) for path in folder.glob(f"split/*/{PIECE}=*")})
        numbers = self._tables.spark.range(0, len(pieces), 1, max(1, len(pieces)))
        work = partial(_on_executor, job.work, folder, pieces, job.schema)
        numbers.mapInArrow(work, from_arrow_schema(job.schema)).write.parquet(str(folder / "results"))
        if job.keeps_file:
            write_batches(_batches_in(folder / "results"), job.schema, job.path)
        return self._tables.read(job.schema, folder / "results")

    def _by(self, table: Any, column: str) -> Any:
        return table.mutate(**{PIECE: (table[column].hash() % self._pieces).abs()})


def _local(schema: pa.Schema) -> pa.Schema:
    """Spark's times carry its session's zone."""
    return pa.schema(
        {each.name: pa.timestamp("us") if pa.types.is_timestamp(each.type) else each.type for each in schema}
    )


def _batches_in(folder: Path) -> Iterator[pa.Table]:
    for path in sorted(folder.glob("*.parquet")):
        yield from map(pa.table, pq.ParquetFile(path, coerce_int96_timestamp_unit="us").iter_batches())


def _on_executor(
    work: Work, folder: Path, pieces: list[int], schema: pa.Schema, numbers: Iterator[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    in_spark = to_arrow_schema(from_arrow_schema(schema))
    for number in (number for batch in numbers for number in batch[0].to_pylist()):
        with (
            tempfile.TemporaryDirectory() as spill,
            duckdb.connect(
                config={**OFFLINE, "threads": 1, "memory_limit": EXECUTOR_MEMORY, "temp_directory": spill}
            ) as own,
        ):
            relations: dict[str, Any] = {}
            for empty in (folder / "empty").iterdir():
                places = (
                    folder / "whole" / empty.name,
                    folder / "split" / empty.name / f"{PIECE}={pieces[number]}",
                    empty,
                )
                paths = next(filter(None, (sorted(place.glob("*.parquet")) for place in places)))
                relations[empty.name] = own.sql(f"from {read_parquet_sql(paths)}")
            for rows in work(Warehouse(own, **relations)):
                yield from rows.cast(schema).cast(in_spark).to_batches()
