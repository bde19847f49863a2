"""dbt's tables as Ibis expressions, so that selecting, sampling and batching stay in the engine."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from railhouse.learning.engine import PIECE, DuckDbEngine, Engine, Job, Split, Work, write_batches
from railhouse.workspace import Workspace


def groups_of(rows: pa.Table, column: str) -> Iterator[tuple[Any, pa.Table]]:
    """Each run of rows with one value in that column."""
    runs = pc.run_end_encode(rows[column].combine_chunks())
    for value, (start, end) in zip(runs.values.to_pylist(), pairwise([0, *runs.run_ends.to_pylist()]), strict=True):
        yield value, rows.slice(start, end - start)


class Warehouse:
    def __init__(self, session: Any, **relations: Any) -> None:
        self._engine = session if isinstance(session, Engine) else DuckDbEngine(session)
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

    def row(self, name: str) -> dict[str, Any]:
        (row,) = self.rows(name)
        return row

    def count(self, expression: Any) -> int:
        return int(self.fetch(expression.aggregate(rows=expression.count()))["rows"][0].as_py())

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
        return self._engine.fetch(self._engine.compiled(expression))

    def issued(self, task: str, batches: Iterable[pa.Table], schema: pa.Schema, earlier: Sequence[Path] = ()) -> Any:
        """A task's scores for dbt, by way of the file that the registry will keep, with the rows of earlier files."""
        write_batches(batches, schema, path := Workspace.find().scores(task))
        return self._engine.files([path, *earlier])

    def in_pieces(self, work: Work, split: Split, schema: pa.Schema, name: str, is_task: bool = False) -> Any:
        """A result for dbt that is never in memory as a whole. A cluster's executors each do a piece.

        `name` is the model's, or that of the task whose scores these are.
        """
        path = Workspace.find().scores(name) if is_task else Workspace.find().scratch(name)
        return self._engine.spread(Job(work, split, schema, path, keeps_file=is_task), self)


def along_with(table: Any, pieces: Any, column: str, as_column: str | None = None) -> Any:
    """The table's rows, in each piece that has their value in that column, or in `as_column`."""
    keys = pieces.select(PIECE, **{column: pieces[as_column or column]}).distinct()
    return table.join(keys, column)
