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

VERSION_COLUMNS = ["ticket_id", "passenger_key", "updated_at"]


def remove_people(files: StoredFiles, feed: Feed, erasures: Erasures, is_held: bool) -> None:
    """`is_held` is from `holds_any`. The map goes last, so that this can be done again if it is cut off."""
    if is_held or _has_erased_versions(files.rows, erasures):
        rewrite(files.rows, lambda rows: _without_people(rows, feed, erasures), partial(rows_writer, feed=feed))
    if is_held:
        rewrite(files.id_map, lambda rows: rows.filter(pc.invert(_is_erased(rows["person_key"], erasures))))


def _without_people(rows: pa.Table, feed: Feed, erasures: Erasures) -> pa.Table:
    """A row about them goes. One that only names them, as its purchaser or driver, stays without the name."""
    for column in feed.person_columns:
        name = column.landed_name
        is_erased = _is_erased(rows[name], erasures)
        if column.is_required:
            rows = rows.filter(pc.invert(is_erased))
        else:
            nobody = pc.if_else(is_erased, pa.scalar(column.nobody, pa.int64()), rows[name])
            rows = rows.set_column(rows.column_names.index(name), name, nobody)
    if _may_have_erased_versions(rows.schema, erasures):
        rows = rows.filter(pc.invert(_is_erased_version(rows, erasures)))
    return rows


def _is_erased(keys: pa.ChunkedArray, erasures: Erasures) -> pa.ChunkedArray:
    return pc.is_in(keys, pa.array(erasures.keys, pa.int64()))


def versions_of(tickets: pa.Table) -> pa.ChunkedArray:
    parts = (tickets[name].cast(pa.string()) for name in VERSION_COLUMNS)
    return pc.binary_join_element_wise(*parts, " ", null_handling="replace")


def _is_erased_version(tickets: pa.Table, erasures: Erasures) -> pa.ChunkedArray:
    return pc.is_in(versions_of(tickets), pa.array(erasures.versions))


def _may_have_erased_versions(schema: pa.Schema, erasures: Erasures) -> bool:
    return bool(erasures.versions) and set(VERSION_COLUMNS) <= set(schema.names)


def _has_erased_versions(path: Path, erasures: Erasures) -> bool:
    with pq.ParquetFile(path) as file:
        return _may_have_erased_versions(file.schema_arrow, erasures) and any(
            _is_erased_version(batch, erasures).true_count for batch in file.iter_batches(columns=VERSION_COLUMNS)
        )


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
