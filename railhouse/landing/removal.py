"""Taking erased people out of Parquet files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from railhouse.landing.declarations import Feed
from railhouse.landing.erasures import Erasures
from railhouse.landing.stored_form import ROW_GROUP_ROWS, StoredFiles, rows_writer
from railhouse.storage import replacing


def remove_people(files: StoredFiles, feed: Feed, erasures: Erasures) -> bool:
    """Returns whether the file held any of them. Its map goes last, so that this can be done again if it is cut off."""
    is_held = holds_any(files, erasures.keys)
    if is_held or (erasures.versions and _has_erased_versions(files.rows, feed, erasures)):
        rewrite(files.rows, lambda rows: erasures.without_people(rows, feed), partial(rows_writer, feed=feed))
    if is_held:
        rewrite(files.id_map, lambda rows: rows.filter(pc.invert(erasures.among(rows["person_key"]))))
    return is_held


def _has_erased_versions(path: Path, feed: Feed, erasures: Erasures) -> bool:
    with pq.ParquetFile(path) as file:
        tables = (pa.Table.from_batches([batch]) for batch in file.iter_batches())
        return any(len(erasures.without_people(rows, feed)) < len(rows) for rows in tables)


def holds_any(files: StoredFiles, keys: list[int]) -> bool:
    wanted = pa.array(keys, pa.int64())
    with pq.ParquetFile(files.id_map) as id_map:
        return any(pc.is_in(batch[0], wanted).true_count for batch in id_map.iter_batches(columns=["person_key"]))


def row_count(parquet: Path) -> int:
    with pq.ParquetFile(parquet) as file:
        return int(file.metadata.num_rows)


def rewrite(
    path: Path, change: Callable[[pa.Table], pa.Table], writer: Callable[..., pq.ParquetWriter] = pq.ParquetWriter
) -> None:
    with replacing(path) as draft, pq.ParquetFile(path) as old, writer(draft, schema=old.schema_arrow) as new:
        for batch in old.iter_batches(ROW_GROUP_ROWS):
            new.write_table(change(pa.Table.from_batches([batch])))
