"""`railhouse check`: what landing would make of one file."""

import math
import sys
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from railhouse.errors import FileRefusedError, RailhouseError
from railhouse.landing.conversion import REJECTIONS, Batch, convert
from railhouse.landing.declarations import Feed
from railhouse.landing.signals import number_field, text_field
from railhouse.settings import Settings, load_settings
from railhouse.terminal import print_csv, printable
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
        print_csv(
            [*(_local(row[name], settings) for name in feed.by_name), *(_reading(row, key) for key in findings.signals)]
            for row in _held(rows)
        )
        for part, line_number, column_name, reason in map(dict.values, _held(rejections)):
            _tell(f"{part + ', ' if part else ''}line {line_number} is rejected: {column_name or 'it'} {reason}")
    for note in sorted(findings.notes):
        _tell(note)
    if findings.rows_left_out:
        _tell(f"{findings.rows_left_out:,} rows are left out by feeds.{feed.name}.keep")


def _held(file: IO[bytes]) -> Iterator[dict[str, Any]]:
    file.seek(0)
    for batch in pa.ipc.open_stream(file):
        yield from batch.to_pylist()


def _reading(row: dict[str, Any], key: str) -> object:
    number, text = row[number_field(key).name], row.get(text_field(key).name)
    if text is not None or number is None or math.isnan(number):
        return text
    return int(number) if number.is_integer() else number


def _local(value: object, settings: Settings) -> object:
    return settings.local(value) if isinstance(value, datetime) else value


def _tell(problem: str) -> None:
    print(printable(problem), file=sys.stderr)
