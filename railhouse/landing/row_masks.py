"""Telling which rows of a block are data: not empty, left out, a second header, a total or a remark."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.errors import FileRefusedError
from railhouse.landing.layout import Layout, folded
from railhouse.landing.readers.tables import RawBlock
from railhouse.landing.values import text

Mask = NDArray[np.bool_]

TOTAL_WORDS = pa.array(
    word + colon
    for word in ("total", "totals", "subtotal", "grand_total", "summe", "gesamt", "合计", "总计")
    for colon in ("", ":")
)
# Such as "Source: the timetable" and "12 rows selected".
_REMARK = r": |^\S*\d\S* \S+ \S|^\S+ \S+ .*\d|^\(\d+ \w+\)$"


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


def rows_without_data(
    cells_at: dict[int, pa.Array], layout: Layout, line_numbers: NDArray[np.int64]
) -> Iterator[tuple[Mask, str]]:
    """With the reason. Files that were joined end to end have their header again further down."""
    first, *others = (cells_at[position] for position in sorted(cells_at))
    names, words = _plain(pa.array(filter(None, layout.header), pa.string())), _plain(first)
    repeats = mask_of(pc.is_in(words, names))
    if others and repeats.any():
        repeats = repeats & mask_of(pc.is_in(_plain(others[0]), names))
    for row in np.flatnonzero(repeats):
        if any(folded(str(cells[row])) != folded(layout.header[at]) for at, cells in cells_at.items()):
            raise FileRefusedError(
                f"line {line_numbers[row]} is a second header with other columns; split the file there"
            )
    yield repeats, "repeats the header"
    yield mask_of(pc.is_in(words, TOTAL_WORDS)), "is a row of totals"


def is_remark(cells_at: dict[int, pa.Array], line_numbers: NDArray[np.int64]) -> Mask:
    """For a feed in which an id alone makes a row, so that a footer would pass for one."""
    first, *others = (cells_at[position] for position in sorted(cells_at))
    if not others or not pa.types.is_string(first.type):
        return np.zeros(len(first), bool)
    return ~filled_rows(RawBlock(others, line_numbers)) & mask_of(pc.match_substring_regex(first, _REMARK))


def _plain(cells: pa.Array) -> pa.Array:
    """Like `folded`, but quick enough for every row."""
    if not pa.types.is_string(cells.type):
        return pa.nulls(len(cells), pa.string())
    return pc.replace_substring(pc.ascii_lower(pc.utf8_trim(cells, " \ufeff")), " ", "_")
