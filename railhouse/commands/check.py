"""`railhouse check`: what landing would make of one file."""

import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import pyarrow as pa

from railhouse.errors import FileRefusedError, RailhouseError
from railhouse.landing.conversion import REJECTIONS, Batch, convert
from railhouse.landing.declarations import Feed
from railhouse.landing.signals import number_field, text_field
from railhouse.landing.values.text import map_distinct
from railhouse.settings import Settings, load_settings
from railhouse.terminal import csv_cell, print_csv, printable, write_cells
from railhouse.workspace import Workspace


def check(workspace: Workspace, path: Path, feed: Feed) -> None:
    settings = load_settings(workspace)
    # Rows are held back, since the end of a file can change how its start is read.
    with tempfile.TemporaryFile() as rows, tempfile.TemporaryFile() as rejections:

        def hold(schema: pa.Schema, batches: Iterator[Batch]) -> None:
            rows.seek(0)
            rejections.seek(0)
            with pa.ipc.new_stream(rows, schema) as good, pa.ipc.new_stream(rejections, REJECTIONS) as bad:
                for typed, rejected in batches:
                    good.write_table(typed)
                    bad.write_table(rejected)

        try:
            findings = convert(path, path.name, feed, settings, hold)
        except FileRefusedError as refusal:
            raise RailhouseError(printable(f"{path} is refused: {refusal}")) from None

        print_csv([[*feed.by_name, *(profile.name for profile in findings.signals.values())]])
        for batch in _held(rows):
            declared = (_declared(batch[name], settings) for name in feed.by_name)
            columns = [*declared, *(_readings(batch, key) for key in findings.signals)]
            write_cells(sys.stdout, zip(*(column.to_pylist() for column in columns), strict=True))
        for part, line_number, column_name, reason in (
            row.values() for batch in _held(rejections) for row in batch.to_pylist()
        ):
            _tell(f"{part + ', ' if part else ''}line {line_number} is rejected: {column_name or 'it'} {reason}")
    for note in sorted(findings.notes):
        _tell(note)
    if findings.rows_left_out:
        _tell(f"{findings.rows_left_out:,} rows are left out by feeds.{feed.name}.keep")


def _held(file: IO[bytes]) -> pa.RecordBatchStreamReader:
    file.seek(0)
    return pa.ipc.open_stream(file)


def _declared(values: pa.Array, settings: Settings) -> pa.Array:
    is_time = pa.types.is_timestamp(values.type)
    return map_distinct(values, lambda value: csv_cell(settings.local(value) if is_time else value), pa.string())


def _readings(batch: pa.RecordBatch, key: str) -> pa.Array:
    """The cell as it was written, where that is kept."""
    numbers = map_distinct(batch[number_field(key).name], _number, pa.string())
    if (texts := text_field(key).name) not in batch.column_names:
        return numbers
    return map_distinct(batch[texts], csv_cell, pa.string()).fill_null(numbers)


def _number(number: float) -> str | None:
    return None if math.isnan(number) else csv_cell(int(number) if number.is_integer() else number)


def _tell(problem: str) -> None:
    print(printable(problem), file=sys.stderr)
