"""The Parquet files that one landed file becomes: its rows, its rejections and its ids."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from railhouse.landing.conversion import REJECTIONS, Batch, Findings, convert, in_parallel
from railhouse.landing.declarations import Feed, Kind
from railhouse.landing.ledger import Entry
from railhouse.landing.pseudonyms import ID_MAP, Pseudonymiser
from railhouse.landing.rows import arrow_type
from railhouse.landing.values.times import TIME
from railhouse.settings import Settings
from railhouse.storage import OFFLINE, put_in_place, read_parquet_sql, sql_text
from railhouse.workspace import Workspace

PROVENANCE = {
    "file_number": (pa.int64(), "The file in the ledger. A higher number is a later file."),
    "row_number": (pa.int64(), "The row's place among that file's loaded rows."),
    "landed_at": (TIME, "When that file first landed, in UTC."),
}
STORED_REJECTIONS = REJECTIONS.append(pa.field("file_number", pa.int64()))
ROW_GROUP_ROWS = 122_880


class StoredFiles(NamedTuple):
    rows: Path
    rejections: Path
    id_map: Path


def stored_files(workspace: Workspace, entry: Entry) -> StoredFiles:
    folder = workspace.landing / entry.feed
    id_maps = workspace.private / "id_maps" / entry.feed
    return StoredFiles(folder / entry.stored_name, folder / "rejected" / entry.stored_name, id_maps / entry.stored_name)


def landed_schema(feed: Feed, signals: Iterable[pa.Field] = ()) -> pa.Schema:
    columns = {c.landed_name: pa.int64() if c.kind is Kind.PERSON else arrow_type(c) for c in feed.columns}
    columns |= {signal.name: signal.type for signal in signals}
    return pa.schema(columns | {name: stored for name, (stored, _) in PROVENANCE.items()})


class Store:
    def __init__(self, workspace: Workspace, settings: Settings, secret: str, on_rows: Callable[[int], None]) -> None:
        self._workspace, self._settings, self._on_rows = workspace, settings, on_rows
        self._pseudonymiser = Pseudonymiser(secret)
        # Drafts hold real ids, and what a killed build left there is of no use.
        self._scratch = workspace.private / "drafts"
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._scratch.mkdir()
        memory = f"{settings.memory_gb / 2}GB"
        self._database = duckdb.connect(
            config={**OFFLINE, "memory_limit": memory, "temp_directory": str(self._scratch / "spill")}
        )

    def close(self) -> None:
        self._database.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def draft(self, path: Path, feed: Feed, entry: Entry) -> Findings:
        """Several files may be drafted at once."""
        return convert(path, entry.path, feed, self._settings, partial(self._write, feed, entry))

    def _drafts(self, entry: Entry) -> StoredFiles:
        return StoredFiles(*(self._scratch / f"{entry.file_number}-{name}.parquet" for name in StoredFiles._fields))

    def drop_draft(self, entry: Entry) -> None:
        for path in self._drafts(entry):
            path.unlink(missing_ok=True)

    def keep_draft(self, feed: Feed, entry: Entry) -> None:
        """The files count only once the ledger names them, so their order does not matter."""
        stored, drafts = stored_files(self._workspace, entry), self._drafts(entry)
        put_in_place(drafts.rows, stored.rows)
        if entry.rows_rejected:
            put_in_place(drafts.rejections, stored.rejections)
        if feed.person_columns:
            distinct = self._scratch / "distinct.parquet"
            self._database.execute(
                f"copy (select distinct * from {read_parquet_sql([drafts.id_map])}) to {sql_text(distinct)}"
            )
            put_in_place(distinct, stored.id_map)

    def is_whole(self, feed: Feed, entry: Entry) -> bool:
        stored = stored_files(self._workspace, entry)
        needed = {stored.rows: True, stored.rejections: entry.rows_rejected, stored.id_map: feed.person_columns}
        return all(_is_complete(path) for path, is_needed in needed.items() if is_needed)

    def remove(self, entry: Entry) -> None:
        for path in stored_files(self._workspace, entry):
            path.unlink(missing_ok=True)

    def _write(self, feed: Feed, entry: Entry, typed: pa.Schema, batches: Iterator[Batch]) -> None:
        def pseudonymised(batch: Batch) -> tuple[pa.Table, pa.Table, pa.Table]:
            return *self._pseudonymiser.replace_ids(batch[0], feed), batch[1]

        schema, drafts = landed_schema(feed, list(typed)[len(feed.columns) :]), self._drafts(entry)
        landed_at = pa.scalar(datetime.fromisoformat(entry.landed_at), TIME)
        written = 0
        with (
            _rows_writer(drafts.rows, feed, schema) as rows_file,
            pq.ParquetWriter(drafts.rejections, STORED_REJECTIONS) as rejections_file,
            pq.ParquetWriter(
                drafts.id_map, ID_MAP, compression="none", use_dictionary=["population"], write_statistics=False
            ) as id_map_file,
        ):
            for rows, id_map, rejections in in_parallel(pseudonymised, batches):
                count = len(rows)
                provenance = [
                    pa.repeat(entry.file_number, count),
                    written + np.arange(count),
                    pa.repeat(landed_at, count),
                ]
                outputs = {
                    rows_file: pa.table([*rows.columns, *provenance], schema=schema),
                    id_map_file: id_map,
                    rejections_file: rejections.append_column(
                        "file_number", pa.repeat(entry.file_number, len(rejections))
                    ),
                }
                for file, table in outputs.items():
                    if len(table):
                        file.write_table(table, ROW_GROUP_ROWS)
                written += count
                self._on_rows(written)


def _is_complete(parquet: Path) -> bool:
    try:
        with parquet.open("rb") as file:
            file.seek(-4, os.SEEK_END)
            return file.read() == b"PAR1"
    except OSError:
        return False


def _rows_writer(path: Path, feed: Feed, schema: pa.Schema) -> pq.ParquetWriter:
    # Building a dictionary for values that hardly repeat costs more than writing them.
    repeating = [c.name for c in feed.columns if c.kind not in (Kind.PERSON, Kind.TIME)]
    declared = landed_schema(feed).names
    return pq.ParquetWriter(
        path,
        schema,
        use_dictionary=[*repeating, "file_number", "landed_at", *set(schema.names).difference(declared)],
        write_statistics=declared,
        dictionary_pagesize_limit=2**17,
        column_encoding={"row_number": "DELTA_BINARY_PACKED"},
        store_decimal_as_integer=True,
    )
