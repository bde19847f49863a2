"""dbt's tables as Ibis expressions, so that selecting, sampling and batching stay in the engine."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from railhouse.learning.registry import Issue
from railhouse.storage import read_parquet_sql
from railhouse.workspace import Workspace

PIECE = "piece_of_work"
Work = Callable[["Warehouse"], Iterator[pa.Table]]
# Adds PIECE to a table, by one of its columns.
By = Callable[[Any, str], Any]
# The tables that some work reads, by name. One without PIECE goes whole to every piece.
Split = Callable[[By], Mapping[str, Any]]


def issue_row(issue: Issue) -> pa.Table:
    """What a task's training model returns. Publishing records it in the registry."""
    columns = {"task": issue.task, "model_id": issue.model_id, "note": issue.note, "issue": json.dumps(asdict(issue))}
    return pa.table({name: pa.array([value], pa.string()) for name, value in columns.items()})


def groups_of(rows: pa.Table, column: str) -> Iterator[tuple[Any, pa.Table]]:
    """Each run of rows with one value in that column."""
    runs = pc.run_end_encode(rows[column].combine_chunks())
    for value, (start, end) in zip(runs.values.to_pylist(), pairwise([0, *runs.run_ends.to_pylist()]), strict=True):
        yield value, rows.slice(start, end - start)


class DuckDbEngine:
    dialect, pieces = "duckdb", 1

    def __init__(self, session: duckdb.DuckDBPyConnection) -> None:
        # A query on dbt's own session would silently end any stream from it.
        self._session, self._cursor = session, session.cursor()

    def name(self, name: str, relation: duckdb.DuckDBPyRelation) -> None:
        self._cursor.execute(f"create or replace temporary view {name} as {relation.sql_query()}")

    def schema(self, name: str) -> pa.Schema:
        return self.fetch(f"from {name} limit 0").schema

    def fetch(self, sql: str) -> pa.Table:
        return self._cursor.sql(sql).to_arrow_table()

    def files(self, paths: Sequence[Path]) -> duckdb.DuckDBPyRelation:
        return self._session.sql(f"from {read_parquet_sql(paths)}")


class Warehouse:
    def __init__(self, session: Any, **relations: Any) -> None:
        self._engine: Any = session if hasattr(session, "spread") else DuckDbEngine(session)
        self._names = [name for name, relation in relations.items() if relation is not None]
        for name in self._names:
            self._engine.name(name, relations[name])

    def has(self, name: str) -> bool:
        return name in self._names

    def not_yet_built(self, name: str) -> Any:
        """The rows whose history_hash the relation `built`, if there is one, lacks. See macros/incremental.sql."""
        table = self.table(name)
        return table.anti_join(self.table("built"), "history_hash") if self.has("built") else table

    def is_empty(self, name: str) -> bool:
        """Answers without Ibis, which takes a second to import."""
        return not len(self._engine.fetch(f"select 1 from {name} limit 1"))

    def rows(self, name: str) -> list[dict[str, Any]]:
        return list(self.all_of(name).to_pylist())

    def all_of(self, name: str) -> pa.Table:
        return self._engine.fetch(f"select * from {name}")

    def table(self, name: str) -> Any:
        import ibis

        # Unbound, since connecting Ibis would change the session's time zone.
        return ibis.table(ibis.Schema.from_pyarrow(self._engine.schema(name)), name)

    def parquet(self, *paths: Path) -> Any:
        self._engine.name("file", self._engine.files(paths))
        return self.table("file")

    def fetch(self, expression: Any) -> pa.Table:
        return self._engine.fetch(self._sql(expression))

    def through_file(
        self, batches: Iterator[pa.Table], schema: pa.Schema, path: Path, earlier: Sequence[Path] = ()
    ) -> Any:
        """A result for dbt that was never in memory as a whole, with the rows of any earlier files."""
        _write(batches, schema, path)
        return self._engine.files([path, *earlier])

    def in_pieces(self, work: Work, split: Split, schema: pa.Schema, name: str, is_task: bool = False) -> Any:
        """Like `through_file`, but a cluster's executors each do a piece. `name` is the model's, or its task's."""
        path = Workspace.find().scores(name) if is_task else Workspace.find().scratch(name)
        if self._engine.pieces == 1:
            return self.through_file(work(self), schema, path)

        def by(table: Any, column: str) -> Any:
            return table.mutate(**{PIECE: (table[column].hash() % self._engine.pieces).abs()})

        folder = self._engine.spread(work, {name: self._sql(table) for name, table in split(by).items()}, schema)
        if is_task:
            # The registry keeps a task's scores as one file.
            parts = (
                pq.ParquetFile(part, coerce_int96_timestamp_unit="us") for part in sorted(folder.glob("*.parquet"))
            )
            _write((pa.table(batch) for part in parts for batch in part.iter_batches()), schema, path)
        return self._engine.results(folder, schema)

    def _sql(self, expression: Any) -> str:
        import ibis

        return str(ibis.to_sql(expression, dialect=self._engine.dialect))


def along_with(table: Any, pieces: Any, column: str, as_column: str | None = None) -> Any:
    """The table's rows, in each piece that has their value in that column, or in `as_column`."""
    keys = pieces.select(PIECE, **{column: pieces[as_column or column]}).distinct()
    return table.join(keys, column)


def _write(batches: Iterator[pa.Table], schema: pa.Schema, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    repeating = [field.name for field in schema if not pa.types.is_floating(field.type)]
    with pq.ParquetWriter(path, schema, use_dictionary=repeating) as file:
        for batch in batches:
            file.write_table(batch.cast(schema))
