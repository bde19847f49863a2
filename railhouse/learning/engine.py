"""What a warehouse needs of the engine that holds its tables, and DuckDB as one. Spark's is in `railhouse.spark`."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from railhouse.storage import read_parquet_sql

if TYPE_CHECKING:
    from railhouse.learning.warehouse import Warehouse

PIECE = "piece_of_work"
# It must bring whatever it needs besides those tables: an executor sees neither settings nor registry.
Work = Callable[["Warehouse"], Iterator[pa.Table]]
# Adds PIECE to a table, by one of its columns.
By = Callable[[Any, str], Any]
# The tables that some work reads, by name. One without PIECE goes whole to every piece.
Split = Callable[[By], Mapping[str, Any]]


@dataclass(frozen=True)
class Job:
    work: Work
    split: Split
    schema: pa.Schema
    path: Path
    # Whether the results must end up in that file, even if the engine has no need of it.
    keeps_file: bool


class Engine(ABC):
    """A relation is whatever the engine's dbt adapter hands to a Python model, and takes back."""

    dialect: str

    @abstractmethod
    def name(self, name: str, relation: Any) -> None: ...

    @abstractmethod
    def schema(self, name: str) -> pa.Schema: ...

    @abstractmethod
    def fetch(self, sql: str) -> pa.Table: ...

    @abstractmethod
    def files(self, paths: Sequence[Path]) -> Any: ...

    @abstractmethod
    def spread(self, job: Job, whole: "Warehouse") -> Any:
        """The work's results, as a relation."""

    def compiled(self, expression: Any) -> str:
        import ibis

        return str(ibis.to_sql(expression, dialect=self.dialect))


class DuckDbEngine(Engine):
    dialect = "duckdb"

    def __init__(self, session: duckdb.DuckDBPyConnection) -> None:
        # A query on dbt's own session would silently end any stream from it.
        self._session, self._cursor = session, session.cursor()
        # A cursor has one result at a time, and methods are backtested side by side.
        self._turn = threading.Lock()

    def name(self, name: str, relation: duckdb.DuckDBPyRelation) -> None:
        self._cursor.execute(f"create or replace temporary view {name} as {relation.sql_query()}")

    def schema(self, name: str) -> pa.Schema:
        return self.fetch(f"from {name} limit 0").schema

    def fetch(self, sql: str) -> pa.Table:
        with self._turn:
            return self._cursor.sql(sql).to_arrow_table()

    def files(self, paths: Sequence[Path]) -> duckdb.DuckDBPyRelation:
        return self._session.sql(f"from {read_parquet_sql(paths)}")

    def spread(self, job: Job, whole: "Warehouse") -> duckdb.DuckDBPyRelation:
        write_batches(job.work(whole), job.schema, job.path)
        return self.files([job.path])


def write_batches(batches: Iterable[pa.Table], schema: pa.Schema, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    repeating = [field.name for field in schema if not pa.types.is_floating(field.type)]
    with pq.ParquetWriter(path, schema, use_dictionary=repeating) as file:
        for batch in batches:
            file.write_table(batch.cast(schema))
