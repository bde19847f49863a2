"""A warehouse being written, which takes the published one's place in one step when it is complete."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from railhouse.errors import RailhouseError
from railhouse.own_models import CUSTOM
from railhouse.publishing.dbt_run import Mart
from railhouse.storage import flush, put_in_place, sql_name, sql_text, swap_in
from railhouse.workspace import DATABASE_NAME, Workspace

# BI tools' drivers lag behind DuckDB's releases.
STORAGE_VERSION = "v1.0.0"


class Draft:
    def __init__(self, database: duckdb.DuckDBPyConnection, folder: Path) -> None:
        self._database, self._folder = database, folder

    def copy(self, mart: Mart, source: str | None) -> None:
        """Empty, without a source."""
        self._create(mart, source)
        self._export(mart)

    def write(self, mart: Mart, rows: list[dict[str, Any]]) -> None:
        self._create(mart, None)
        if rows:
            self._database.register("rows_to_insert", pa.Table.from_pylist(rows))
            self._database.execute(f"insert into draft.{mart.sql_name} by name from rows_to_insert")
        self._export(mart)

    def _create(self, mart: Mart, source: str | None) -> None:
        table = f"draft.{mart.sql_name}"
        self._database.execute(f"create schema if not exists draft.{sql_name(mart.schema)}")
        columns = ", ".join(f"{sql_name(column.name)} {column.data_type}" for column in mart.columns)
        self._database.execute(f"create table {table} " + (f"as from {source}" if source else f"({columns})"))
        descriptions = {column.name.lower(): column.description for column in mart.columns}
        otherwise = "" if mart.schema == CUSTOM else "A column of your files."
        comments = [
            f"comment on column {table}.{sql_name(name)} is {sql_text(descriptions.get(name.lower(), otherwise))}"
            for name in self._database.sql(f"from {table}").columns
        ]
        # One transaction, since each would wait for the disk.
        self._database.execute(
            f"begin; comment on table {table} is {sql_text(mart.description)}; {'; '.join(comments)}; commit"
        )

    def _export(self, mart: Mart) -> None:
        path = self._folder / "parquet" / mart.schema / f"{mart.name}.parquet"
        path.parent.mkdir(parents=True, exist_ok=True)
        self._database.execute(f"copy draft.{mart.sql_name} to {sql_text(path)}")


@contextmanager
def drafting(database: duckdb.DuckDBPyConnection, workspace: Workspace, keeps_old: bool) -> Iterator[Draft]:
    folder = workspace.published / ".draft"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        try:
            database.execute(
                f"attach {sql_text(folder / DATABASE_NAME)} as draft (storage_version '{STORAGE_VERSION}')"
            )
            if keeps_old and workspace.published_database.exists():
                # A copy, since a BI tool may hold the lock on the file itself.
                previous = shutil.copyfile(workspace.published_database, folder / "previous.duckdb")
                database.execute(f"attach {sql_text(previous)} as previous (read_only)")
            yield Draft(database, folder)
            database.execute("checkpoint draft")
        finally:
            database.execute("detach database if exists draft; detach database if exists previous")
        _publish(folder, workspace)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _publish(folder: Path, workspace: Workspace) -> None:
    for path in folder.glob("parquet/*/*.parquet"):
        flush(path)
    try:
        # A log left by a client that wrote to the old file would be replayed on the new one.
        workspace.published_database.with_name(f"{DATABASE_NAME}.wal").unlink(missing_ok=True)
        put_in_place(folder / DATABASE_NAME, workspace.published_database)
    except PermissionError:
        raise RailhouseError(
            f"{workspace.published_database} cannot be replaced. Close the programs that have it open."
        ) from None
    swap_in(folder / "parquet", workspace.published / "parquet")
