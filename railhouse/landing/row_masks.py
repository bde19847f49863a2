"""Telling which rows of a block are data: not empty, left out, a second header or a total."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.errors import FileRefusedError
from railhouse.landing.layout import Layout
from railhouse.landing.readers.tables import RawBlock
from railhouse.landing.values import text

Mask = NDArray[np.bool_]

TOTAL_WORDS = pa.array(
    spelling(word) + colon
    for word in ("total", "totals", "subtotal", "grand total", "summe", "gesamt", "合计", "总计")
    for spelling in (str.capitalize, str.title, str.upper)
    for colon in ("", ":")
)


def mask_of(flags: pa.Array) -> Mask:
    return np.asarray(flags.fill_null(False).to_numpy(zero_copy_only=False))


def selected(rows: pa.Array | pa.Table, mask: Mask) -> pa.Array | pa.Table:
    return rows if mask.all() else rows.filter(mask)


def filled_rows(block: RawBlock) -> Mask:
    is_filled = np.zeros(len(block.line_numbers), bool)
    # A column that is not text answers at once.
    for cells in sorted(block.columns, key=lambda cells: pa.types.is_string(cells.type)):
        is_text = pa.types.is_string(cells.type)
        is_filled |= mask_of(pc.not_equal(pc.utf8_trim_whitespace(cells), "") if is_text else cells.is_valid())
        if is_filled.all():
            break
    return is_filled


def is_among(cells: pa.Array, kept: list[str]) -> Mask:
    codes = {text.code_of(value) for value in kept}
    return mask_of(
        text.map_distinct(text.as_text(cells).fill_null(""), lambda cell: text.code_of(cell) in codes, pa.bool_())
    )


def repeats_header(cells_at: dict[int, pa.Array], layout: Layout, line_numbers: NDArray[np.int64]) -> Mask:
    """Files that were joined end to end have their header again further down."""
    names = pa.array([mark + name for name in layout.header for mark in ("", "\ufeff") if name])
    repeats = np.ones(len(line_numbers), bool)
    for cells in list(cells_at.values())[:2]:
        repeats &= _is_one_of(cells, names)
    for row in np.flatnonzero(repeats):
        if any(str(cells[row]).lstrip("\ufeff") != layout.header[at] for at, cells in cells_at.items()):
            raise FileRefusedError(
                f"line {line_numbers[row]} is a second header with other columns; split the file there"
            )
    return repeats


def is_total(first_cells: pa.Array) -> Mask:
    return _is_one_of(first_cells, TOTAL_WORDS)


def _is_one_of(cells: pa.Array, words: pa.Array) -> Mask:
    return mask_of(pc.is_in(cells, words)) if pa.types.is_string(cells.type) else np.zeros(len(cells), bool)
