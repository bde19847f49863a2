"""Writing one file's Parquet, before the ledger knows of it. This may run in another process."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from railhouse.landing.conversion import Batch, Findings, convert
from railhouse.landing.declarations import Feed
from railhouse.landing.erasures import HOLDS_SOMEONE_ERASED, Erasures
from railhouse.landing.ledger import Entry
from railhouse.landing.pseudonyms import Pseudonymiser
from railhouse.landing.removal import holds_any, remove_people, row_count
from railhouse.landing.stored_form import (
    ROW_GROUP_ROWS,
    STORED_REJECTIONS,
    StoredFiles,
    id_map_writer,
    landed_schema,
    rows_writer,
)
from railhouse.landing.values.times import TIME
from railhouse.parallel import in_parallel
from railhouse.settings import Settings


@dataclass
class Drafter:
    folder: Path
    settings: Settings
    secret: str
    erasures: Erasures

    def paths(self, entry: Entry) -> StoredFiles:
        return StoredFiles(*(self.folder / f"{entry.file_number}-{name}.parquet" for name in StoredFiles._fields))

    def draft(self, path: Path, feed: Feed, entry: Entry, on_rows: Callable[[int], None] | None = None) -> Findings:
        findings = convert(path, entry.path, feed, self.settings, partial(self._write, feed, entry, on_rows))
        if feed.person_columns and self.erasures.keys:
            drafts = self.paths(entry)
            if is_held := holds_any(drafts, self.erasures.keys):
                findings.notes.add(HOLDS_SOMEONE_ERASED)
            remove_people(drafts, feed, self.erasures, is_held)
            erased = findings.rows_loaded - row_count(drafts.rows)
            findings.rows_loaded -= erased
            findings.rows_left_out += erased
        return findings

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
            rows_file = files.enter_context(rows_writer(paths.rows, feed, schema))
            rejections_file = cache(lambda: files.enter_context(pq.ParquetWriter(paths.rejections, STORED_REJECTIONS)))
            id_map_file = pseudonymiser and files.enter_context(id_map_writer(paths.id_map))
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
