"""The sheets of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.landing.headers import HeaderFinder
from railhouse.landing.layout import Layout
from railhouse.landing.readers.tables import RawBlock, RawTable, Source, block_of

BLOCK_CELLS = 500_000
# Spreadsheets keep 15 digits. A longer number is passed on as 1.2E+17, which no id column accepts.
EXACT_BELOW = 10**15
_EMPTY_CELL = SimpleNamespace(value=None)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')
_ZERO_PADDED = re.compile("00+")


def sheets(source: Source) -> Iterator[Any]:
    import openpyxl

    # Reading seeks back and forth, which inside an archive would unpack it again each time.
    with source.open() as stream, warnings.catch_warnings(action="ignore"):
        seekable = io.BytesIO(stream.read()) if source.packed_bytes else stream
        if sum(member.file_size for member in zipfile.ZipFile(seekable).infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
            limit = limits.WORKBOOK_UNPACKED_BYTES // limits.MIB
            raise FileRefusedError(f"its unpacked size is over the limit of {limit:,} MiB; save it as CSV")
        with closing(openpyxl.load_workbook(seekable, read_only=True, data_only=True)) as workbook:
            yield from workbook.worksheets


@contextmanager
def read_sheet(sheet: Any, finder: HeaderFinder) -> Iterator[RawTable]:
    # Many programs write a wrong size, and rows beyond it would be lost.
    sheet.reset_dimensions()
    rows = _numbered_rows(sheet)
    head = list(islice(rows, limits.HEADER_SEARCH_ROWS))
    head_texts = [[_text(cell) for cell in row] for _, row in head]
    header_index = finder.best_row(head_texts)
    layout = finder.layout(head_texts[header_index])
    yield RawTable(layout, _blocks(chain(head[header_index + 1 :], rows), layout), has_decimal_points=False)


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """A cell that is merged down over several rows holds for each of them."""
    last_rows = _merged_down(sheet)
    carried: dict[int, tuple[Any, int]] = {}
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        row = list(cells)
        carried = {position: held for position, held in carried.items() if number <= held[1]}
        for position, (cell, _) in carried.items():
            row += [_EMPTY_CELL] * (position + 1 - len(row))
            row[position] = cell
        carried |= {
            position: (row[position], last) for position, last in last_rows.get(number, []) if position < len(row)
        }
        yield number, row


def _merged_down(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """For each row, the positions and last rows of merged cells that start there. openpyxl does not stream these."""
    from openpyxl.utils import column_index_from_string

    merged = defaultdict(list)
    with sheet._get_source() as xml:
        tail = b""
        while block := xml.read(limits.MIB):
            for column, first, last in _MERGED.findall(tail + block):
                merged[int(first)].append((column_index_from_string(column.decode()) - 1, int(last)))
            tail = block[-64:]
    return merged


def _blocks(rows: Iterator[tuple[int, Any]], layout: Layout) -> Iterator[RawBlock]:
    special = dict.fromkeys(layout.signals, _with_a_sure_point) | dict.fromkeys(
        layout.numeric_positions, _without_a_mark
    )
    spellings = [special.get(position, repr) for position in range(layout.width)]
    while batch := list(islice(rows, BLOCK_CELLS // layout.width)):
        texts = [[*map(_text, row, spellings), *[""] * (layout.width - len(row))] for _, row in batch]
        yield block_of(texts, (number for number, _ in batch), [], layout.width)


def _without_a_mark(number: float) -> str:
    """A stored number says nothing of the decimal mark in cells that were typed as text."""
    digits, exponent = f"{number:.16E}".split("E")
    return f"{digits.replace('.', '')}E{int(exponent) - 16}"


def _with_a_sure_point(number: float) -> str:
    """For a cell that may be shown as written. A fourth decimal keeps its point from being a thousands mark."""
    written = repr(number)
    return written + "0" * (written[-4:-3] == ".")


def _text(cell: Any, spell_fraction: Callable[[float], str] = repr) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if not abs(value) < EXACT_BELOW:
        return f"{value:.16E}"
    if value != int(value):
        return spell_fraction(value)
    shown_digits = len(cell.number_format) if _ZERO_PADDED.fullmatch(cell.number_format or "") else 0
    return str(int(value)).zfill(shown_digits)
