"""Showing users' text without letting it act: not on the terminal, and not in a spreadsheet."""

import csv
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TextIO

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def plain(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, Decimal):
        digits = f"{value:f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    return str(value).lower() if isinstance(value, bool) else str(value)


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    write_csv(sys.stdout, rows)


def write_csv(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    write_cells(file, (map(csv_cell, row) for row in rows))


def csv_cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, str):
        return "'" + value if value.startswith(_FORMULA_STARTS) else value
    return plain(value)


def write_cells(file: TextIO, rows: Iterable[Iterable[str | None]]) -> None:
    """Each cell is from `csv_cell`."""
    csv.writer(file, lineterminator="\n").writerows(rows)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(plain(value)) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
