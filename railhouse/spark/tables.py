"""Spark's tables, each a folder of Parquet files. A folder has its name only while it is whole."""

import json
import shutil
import uuid
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from railhouse.landing.sources import ROW_COUNTS, Files, Sources


class Tables:
    def __init__(self, spark: SparkSession, root: Path) -> None:
        self.spark, self._root = spark, root
        shutil.rmtree(root / "scratch", ignore_errors=True)
        shutil.rmtree(root / "landing", ignore_errors=True)
        # The catalogue may have gone with the last session.
        for schema in sorted(root.glob("*/*.schema")):
            if (folder := schema.with_suffix("")).exists():
                self._register(
                    f"{folder.parent.name}.{folder.name}", StructType.fromJson(json.loads(schema.read_text()))
                )

    def folder(self, name: str) -> Path:
        return self._root.joinpath(*name.split("."))

    def scratch(self) -> Path:
        """A new folder that executors can read."""
        (folder := self._root / "scratch" / uuid.uuid4().hex).mkdir(parents=True)
        return folder

    def frame(self, rows: pa.Table) -> DataFrame:
        pq.write_table(rows, (folder := self.scratch()) / "rows.parquet")
        return self.read(rows.schema, folder)

    def read(self, schema: pa.Schema, *paths: Path) -> DataFrame:
        return self.spark.read.schema(from_arrow_schema(schema)).parquet(*map(str, paths))

    def replace(self, name: str, rows: DataFrame) -> None:
        draft = self._written(rows)
        self._remove_files(name)
        self._put(name, draft, rows.schema)

    def add(self, name: str, rows: DataFrame) -> None:
        """Older files may lack a newer column, which then reads as null."""
        draft, old = self._written(rows), self.scratch() / "old"
        self.folder(name).rename(old)
        for path in old.glob("*.parquet"):
            path.rename(draft / path.name)
        self._put(name, draft, rows.schema)

    def drop(self, name: str) -> None:
        self._remove_files(name)
        self._forget(name)

    def view(self, name: str, sql: str) -> None:
        self.drop(name)
        self.spark.sql(f"create view {name} as {sql}")

    def show_landing(self, sources: Sources) -> None:
        """By links to exactly the files that the ledger names."""
        for name, source in sources.items():
            (folder := self.folder(f"landing.{name}")).mkdir(parents=True)
            if isinstance(source, Files):
                for path in source.paths:
                    (folder / path.name).symlink_to(path)
            else:
                pq.write_table(source, folder / "rows.parquet")
            self._register(f"landing.{name}", from_arrow_schema(source.schema))
        self._forget("landing.row_counts")
        self.spark.sql(f"create view landing.row_counts as {ROW_COUNTS}")

    def _remove_files(self, name: str) -> None:
        if self.folder(name).exists():
            shutil.rmtree(self.folder(name).rename(self.scratch() / "old"))

    def _written(self, rows: DataFrame) -> Path:
        rows.write.parquet(str(draft := self.scratch() / "rows"))
        return draft

    def _put(self, name: str, draft: Path, schema: StructType) -> None:
        (folder := self.folder(name)).parent.mkdir(exist_ok=True)
        folder.with_suffix(".schema").write_text(schema.json())
        draft.rename(folder)
        self._register(name, schema)

    def _register(self, name: str, schema: StructType) -> None:
        self._forget(name)
        self.spark.catalog.createTable(name, str(self.folder(name)), "parquet", schema.toNullable())

    def _forget(self, name: str) -> None:
        self.spark.sql(f"create database if not exists {name.partition('.')[0]}")
        if self.spark.catalog.tableExists(name):
            kind = "view" if self.spark.catalog.getTable(name).tableType == "VIEW" else "table"
            self.spark.sql(f"drop {kind} {name}")
