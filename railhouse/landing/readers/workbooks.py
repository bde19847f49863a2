"""The sheets of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.landing.headers import HeaderFinder
from railhouse.landing.layout import Layout
from railhouse.landing.readers.sheet_dates import DateSigns
from railhouse.landing.readers.sheet_markup import Markup
from railhouse.landing.readers.tables import RawBlock, RawTable, Rejection, Source, block_of
from railhouse.landing.values.numbers import without_a_mark

BLOCK_CELLS = 500_000
# Spreadsheets keep 15 digits. A longer number is passed on as 1.2E+17, which no id column accepts.
EXACT_BELOW = 10**15
_EMPTY_CELL = SimpleNamespace(value=None)
_ZERO_PADDED = re.compile("00+")
_UNCALCULATED = "has a formula without a result; open the workbook in a spreadsheet and save it"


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
    markup = Markup.of(sheet)
    rows = _numbered_rows(sheet, markup)
    head = list(islice(rows, limits.HEADER_SEARCH_ROWS))
    head_texts = [[_text(cell) for cell in row] for _, row in head]
    header_index = finder.best_row(head_texts)
    layout = finder.layout(head_texts[header_index])
    if sheet.sheet_state != "visible":
        layout.notes.append(f"'{sheet.title}' is a hidden sheet, and was read like the others")
    yield RawTable(layout, _blocks(chain(head[header_index + 1 :], rows), layout, markup), has_decimal_points=False)


def _numbered_rows(sheet: Any, markup: Markup) -> Iterator[tuple[int, list[Any]]]:
    """A cell that is merged down over several rows holds for each of them."""
    carried: dict[int, tuple[Any, int]] = {}
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        row = list(cells)
        carried = {position: held for position, held in carried.items() if number <= held[1]}
        for position, (cell, _) in carried.items():
            row += [_EMPTY_CELL] * (position + 1 - len(row))
            row[position] = cell
        carried |= {
            position: (row[position], last)
            for position, last in markup.merged_down.get(number, [])
            if position < len(row)
        }
        yield number, row


def _blocks(rows: Iterator[tuple[int, Any]], layout: Layout, markup: Markup) -> Iterator[RawBlock]:
    is_numeric = [position in layout.numeric_positions for position in range(layout.width)]
    dates, read = DateSigns(layout), set(layout.read_positions)
    while batch := dict(islice(rows, BLOCK_CELLS // layout.width)):
        unknown = [number for number in batch if not read.isdisjoint(markup.uncalculated.get(number, ()))]
        for number in unknown:
            del batch[number]
        dates.observe(batch.values())
        texts = [[*map(_text, row, is_numeric), *[""] * (layout.width - len(row))] for row in batch.values()]
        yield block_of(texts, batch, [Rejection(number, None, _UNCALCULATED) for number in unknown], layout.width)
    dates.refuse_if_swapped()


def _text(cell: Any, is_numeric: bool = False) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if not abs(value) < EXACT_BELOW:
        return f"{value:.16E}"
    if value != int(value):
        return without_a_mark(value) if is_numeric else repr(value)
    shown_digits = len(cell.number_format) if _ZERO_PADDED.fullmatch(cell.number_format or "") else 0
    return str(int(value)).zfill(shown_digits)
