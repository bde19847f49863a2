"""dbt's tables as Ibis expressions, so that selecting, sampling and batching stay in the engine."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from railhouse.learning.examples import Examples, Graph, columns_of
from railhouse.learning.registry import Issue
from railhouse.storage import read_parquet_sql

BATCH_ROWS = 150_000


def issue_row(issue: Issue) -> pa.Table:
    """What a task's training model returns. Publishing records it in the registry."""
    columns = {"task": issue.task, "model_id": issue.model_id, "note": issue.note, "issue": json.dumps(asdict(issue))}
    return pa.table({name: pa.array([value], pa.string()) for name, value in columns.items()})


def groups_of(rows: pa.Table, column: str) -> Iterator[tuple[Any, pa.Table]]:
    """Each run of rows with one value in that column."""
    runs = pc.run_end_encode(rows[column].combine_chunks())
    for value, (start, end) in zip(runs.values.to_pylist(), pairwise([0, *runs.run_ends.to_pylist()]), strict=True):
        yield value, rows.slice(start, end - start)


class Warehouse:
    def __init__(self, session: Any, **relations: Any) -> None:
        # A query on dbt's own session would silently end any stream from it.
        self._cursor = session.cursor()
        self._session = session
        self._names = [name for name, relation in relations.items() if relation is not None]
        for name in self._names:
            self._cursor.execute(f"create temporary view {name} as {relations[name].sql_query()}")

    def has(self, name: str) -> bool:
        return name in self._names

    def not_yet_built(self, name: str) -> Any:
        """The rows whose history_hash the relation `built`, if there is one, lacks. See macros/incremental.sql."""
        table = self.table(name)
        return table.anti_join(self.table("built"), "history_hash") if self.has("built") else table

    def is_empty(self, name: str) -> bool:
        """Answers without Ibis, which takes a second to import."""
        return not self._cursor.sql(f"from {name} limit 1").fetchall()

    def rows(self, name: str) -> list[dict[str, Any]]:
        return list(self.all_of(name).to_pylist())

    def all_of(self, name: str) -> pa.Table:
        return self._cursor.table(name).to_arrow_table()

    def table(self, name: str) -> Any:
        import ibis

        # Unbound, since connecting Ibis would change the session's time zone.
        return ibis.table(ibis.Schema.from_pyarrow(self._cursor.table(name).limit(0).to_arrow_table().schema), name)

    def parquet(self, *paths: Path) -> Any:
        self._cursor.execute(f"create or replace temporary view file as from {read_parquet_sql(paths)}")
        return self.table("file")

    def fetch(self, expression: Any) -> pa.Table:
        import ibis

        return self._cursor.sql(str(ibis.to_sql(expression, dialect="duckdb"))).to_arrow_table()

    def through_file(
        self, batches: Iterator[pa.Table], schema: pa.Schema, path: Path, earlier: Sequence[Path] = ()
    ) -> Any:
        """A result for dbt that was never in memory as a whole, with the rows of any earlier files."""
        path.parent.mkdir(parents=True, exist_ok=True)
        repeating = [field.name for field in schema if not pa.types.is_floating(field.type)]
        with pq.ParquetWriter(path, schema, use_dictionary=repeating) as file:
            for batch in batches:
                file.write_table(batch.cast(schema))
        return self._session.sql(f"from {read_parquet_sql([path, *earlier])}")


class ExampleSource:
    """A table with `example_id` (in a seeded order), `unit`, `cut_off_date`, `role`, `label` and inputs."""

    def __init__(
        self,
        warehouse: Warehouse,
        name: str,
        graph_of: Callable[[Any, pa.Table], Graph] | None = None,
        examples_of: Callable[[Warehouse, pa.Table], Examples] = lambda _, rows: Examples(columns_of(rows)),
    ) -> None:
        self.warehouse, self._name, self._graph_of, self._examples_of = warehouse, name, graph_of, examples_of

    def with_role(self, role: str, only: Mapping[str, str] = {}) -> Any:
        table = self.warehouse.table(self._name)
        return table.filter(table.role == role, *(table[column] == value for column, value in only.items()))

    def load(self, expression: Any, with_graph: bool) -> tuple[Examples, pa.Table]:
        rows = self.warehouse.fetch(expression).sort_by("example_id")
        graph = self._graph_of(expression, rows) if with_graph and self._graph_of else None
        return replace(self._examples_of(self.warehouse, rows), graph=graph), rows

    def sample(self, expression: Any, most_rows: int, with_graph: bool) -> Examples:
        # Ids are spread evenly, so a threshold samples without sorting the whole rows.
        ids = self.warehouse.fetch(expression.select("example_id").order_by("example_id").limit(most_rows))[
            "example_id"
        ]
        return self.load(expression.filter(expression.example_id <= (ids[-1].as_py() if len(ids) else 0)), with_graph)[
            0
        ]

    def batches(self, expression: Any, with_graph: bool) -> Iterator[tuple[Examples, pa.Table]]:
        rows = self.warehouse.fetch(expression.aggregate(rows=expression.count()))["rows"][0].as_py()
        count = -(-rows // BATCH_ROWS)
        for number in range(count):
            examples, table = self.load(expression.filter(expression.unit % count == number), with_graph)
            if len(examples):
                yield examples, table
