"""What every reader hands on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from railhouse.landing.layout import Layout
from railhouse.settings import FeedSettings


class Rejection(NamedTuple):
    line_number: int
    column_name: str | None
    reason: str


@dataclass(frozen=True)
class RawBlock:
    """Consecutive rows, with an array for each column of the header."""

    columns: list[pa.Array]
    line_numbers: NDArray[np.int64]
    rejections: list[Rejection] = field(default_factory=list)


@dataclass(frozen=True)
class RawTable:
    layout: Layout
    blocks: Iterator[RawBlock]
    # Where commas separate fields, or a program has typed the columns, 1.234 is not a thousand and more.
    has_decimal_points: bool = True
    encoding: str | None = None
    # In place of the user's, for a format whose names and units are fixed.
    settings: FeedSettings | None = None


@dataclass(frozen=True)
class Source:
    """Bytes that can be read more than once: a file, or a member of an archive."""

    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    # The size on disk of the archive that it comes from, if any.
    packed_bytes: int | None = None


def block_of(
    rows: Sequence[Sequence[str]], line_numbers: Iterable[int], rejections: list[Rejection], width: int
) -> RawBlock:
    columns = zip(*rows, strict=True) if rows else [()] * width
    return RawBlock(
        [pa.array(cells, pa.string()) for cells in columns], np.fromiter(line_numbers, np.int64), rejections
    )
