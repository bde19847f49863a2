"""Parquet files. Their line numbers are row numbers, from 1."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from railhouse.landing.headers import HeaderFinder
from railhouse.landing.layout import Layout
from railhouse.landing.readers.tables import RawBlock, RawTable, Source

BLOCK_ROWS, BLOCK_CELLS = 100_000, 3_000_000


@contextmanager
def read_parquet(source: Source, finder: HeaderFinder) -> Iterator[RawTable]:
    with source.open() as stream:
        file = pq.ParquetFile(stream, pre_buffer=False, buffer_size=2**20, coerce_int96_timestamp_unit="us")
        layout = finder.layout(file.schema_arrow.names)
        yield RawTable(layout, _blocks(file, layout))


def _blocks(file: pq.ParquetFile, layout: Layout) -> Iterator[RawBlock]:
    names = file.schema_arrow.names[: layout.width]
    needed = {names[position] for position in (*layout.read_positions, *layout.kept_values)}
    first_row = 1
    for batch in file.iter_batches(
        min(BLOCK_ROWS, BLOCK_CELLS // len(needed)), columns=sorted(needed), use_threads=False
    ):
        columns = [batch[name] if name in needed else pa.nulls(len(batch), pa.string()) for name in names]
        plain = [column.dictionary_decode() if pa.types.is_dictionary(column.type) else column for column in columns]
        yield RawBlock(plain, first_row + np.arange(len(batch)))
        first_row += len(batch)
