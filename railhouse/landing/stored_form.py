"""The columns and encodings of landing's Parquet files."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from railhouse.landing.arrow_types import arrow_type
from railhouse.landing.conversion import REJECTIONS
from railhouse.landing.declarations import Feed, Kind
from railhouse.landing.pseudonyms import ID_MAP
from railhouse.landing.values.times import TIME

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


def id_map_writer(path: Path) -> pq.ParquetWriter:
    return pq.ParquetWriter(path, ID_MAP, compression="none", use_dictionary=["population"], write_statistics=False)


def rows_writer(path: Path, feed: Feed, schema: pa.Schema) -> pq.ParquetWriter:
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
