"""Writing one file's Parquet, before the ledger knows of it. This may run in another process."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from railhouse.landing.conversion import REJECTIONS, Batch, Findings, convert
from railhouse.landing.declarations import Feed, Kind
from railhouse.landing.ledger import Entry
from railhouse.landing.pseudonyms import ID_MAP, Pseudonymiser
from railhouse.landing.rows import arrow_type
from railhouse.landing.values.times import TIME
from railhouse.parallel import in_parallel
from railhouse.settings import Settings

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


def landed_schema(feed: Feed, signals: Iterable[pa.Field] = ()) -> pa.Schema:
    columns = {c.landed_name: pa.int64() if c.kind is Kind.PERSON else arrow_type(c) for c in feed.columns}
    columns |= {signal.name: signal.type for signal in signals}
    return pa.schema(columns | {name: stored for name, (stored, _) in PROVENANCE.items()})


@dataclass
class Drafter:
    folder: Path
    settings: Settings
    secret: str

    def paths(self, entry: Entry) -> StoredFiles:
        return StoredFiles(*(self.folder / f"{entry.file_number}-{name}.parquet" for name in StoredFiles._fields))

    def draft(self, path: Path, feed: Feed, entry: Entry, on_rows: Callable[[int], None] | None = None) -> Findings:
        return convert(path, entry.path, feed, self.settings, partial(self._write, feed, entry, on_rows))

    def _write(
        self,
        feed: Feed,
        entry: Entry,
        on_rows: Callable[[int], None] | None,
        typed: pa.Schema,
        batches: Iterator[Batch],
    ) -> None:
        pseudonymiser = _pseudonymiser(self.secret) if feed.person_columns else None

        def pseudonymised(batch: Batch) -> tuple[pa.Table, pa.Table | None, pa.Table]:
            return *(pseudonymiser.replace_ids(batch[0], feed) if pseudonymiser else (batch[0], None)), batch[1]

        schema, paths = landed_schema(feed, list(typed)[len(feed.columns) :]), self.paths(entry)
        landed_at = pa.scalar(datetime.fromisoformat(entry.landed_at), TIME)
        written = 0
        with ExitStack() as files:
            rows_file = files.enter_context(_rows_writer(paths.rows, feed, schema))
            rejections_file = cache(lambda: files.enter_context(pq.ParquetWriter(paths.rejections, STORED_REJECTIONS)))
            id_map_file = pseudonymiser and files.enter_context(_id_map_writer(paths.id_map))
            for rows, id_map, rejections in in_parallel(pseudonymised, batches):
                if count := len(rows):
                    provenance = [
                        pa.repeat(entry.file_number, count),
                        written + np.arange(count),
                        pa.repeat(landed_at, count),
                    ]
                    rows_file.write_table(pa.table([*rows.columns, *provenance], schema=schema), ROW_GROUP_ROWS)
                if id_map_file and id_map:
                    id_map_file.write_table(id_map, ROW_GROUP_ROWS)
                if rejections:
                    numbers = pa.repeat(entry.file_number, len(rejections))
                    rejections_file().write_table(rejections.append_column("file_number", numbers), ROW_GROUP_ROWS)
                written += count
                if on_rows:
                    on_rows(written)


_pseudonymiser = lru_cache(maxsize=1)(Pseudonymiser)


def _id_map_writer(path: Path) -> pq.ParquetWriter:
    return pq.ParquetWriter(path, ID_MAP, compression="none", use_dictionary=["population"], write_statistics=False)


def _rows_writer(path: Path, feed: Feed, schema: pa.Schema) -> pq.ParquetWriter:
    # Building a dictionary for values that hardly repeat costs more than writing them.
    distinct = (Kind.PERSON, Kind.TIME, *[Kind.NUMBER] * feed.is_dense)
    repeating = [c.name for c in feed.columns if c.kind not in distinct]
    declared = landed_schema(feed).names
    return pq.ParquetWriter(
        path,
        schema,
        use_dictionary=[*repeating, "file_number", "landed_at", *set(schema.names).difference(declared)],
        write_statistics=declared,
        dictionary_pagesize_limit=2**17,
        column_encoding=dict.fromkeys(
            ["row_number", *(c.name for c in feed.columns if feed.is_dense and c.kind is Kind.TIME)],
            "DELTA_BINARY_PACKED",
        ),
        store_decimal_as_integer=True,
    )
