"""CSV and TSV, a block at a time."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.landing.headers import HeaderFinder
from railhouse.landing.readers.decoding import detect_encoding
from railhouse.landing.readers.tables import RawBlock, RawTable, Rejection, Source, block_of

DELIMITERS = ",;\t|"
BLOCK_CHARACTERS = 12 * limits.MIB

csv.field_size_limit(limits.LINES_IN_A_ROW * limits.LINE_BYTES)


@contextmanager
def read_delimited(source: Source, finder: HeaderFinder, legacy_encoding: str | None) -> Iterator[RawTable]:
    encoding = detect_encoding(source, legacy_encoding)
    with source.open() as content, io.TextIOWrapper(content, encoding) as stream:
        text = _Text(stream)
        head = list(islice(iter(text.line, ""), limits.HEADER_SEARCH_ROWS))
        delimiter, header, last_header_line = _find_header(head, finder)
        layout = finder.layout(header)
        # Some programs end every row with a separator. One row that does so alone has a field too many.
        counts = Counter(map(len, csv.reader(filter(str.strip, head[last_header_line:]), delimiter=delimiter)))
        usual_counts = {len(header), *(count for count, _ in counts.most_common(1))}
        splitter = _Splitter(text, delimiter, layout.width, usual_counts)
        blocks = splitter.blocks("".join(head[last_header_line:]), last_header_line + 1)
        yield RawTable(layout, blocks, has_decimal_points=delimiter == ",", encoding=encoding.lower())


def _find_header(head: list[str], finder: HeaderFinder) -> tuple[str, list[str], int]:
    for delimiter in DELIMITERS:
        rows = list(csv.reader(head[:2], delimiter=delimiter, skipinitialspace=True))
        if len(rows) == 2 and finder.is_plainly_header(*rows):
            return delimiter, rows[0], 1
    candidates = []
    for delimiter in DELIMITERS:
        reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
        candidates += [(delimiter, row, reader.line_num) for row in reader]
    return candidates[finder.best_row([row for _, row, _ in candidates])]


class _Text:
    """A text stream that gives whole lines, each with its line end, and refuses what it cannot decode."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        self._stream = stream

    def line(self) -> str:
        return self.block(0)

    def block(self, characters: int) -> str:
        try:
            start, rest = self._stream.read(characters), self._stream.readline(limits.LINE_BYTES + 1)
        except UnicodeError:
            raise FileRefusedError(
                f"it begins as {self._stream.encoding} text and then is not; "
                "save it again as UTF-8, or set the feed's `encoding`"
            ) from None
        if len(rest) > limits.LINE_BYTES:
            raise _long_line("a line")
        text = start + rest
        return text if not text or text.endswith("\n") else text + "\n"


def _long_line(which: str) -> FileRefusedError:
    return FileRefusedError(f"{which} is longer than the limit of {limits.LINE_BYTES // limits.MIB} MiB")


class _Splitter:
    def __init__(self, text: _Text, delimiter: str, width: int, usual_counts: set[int]) -> None:
        self._text, self._delimiter, self._width = text, delimiter, width
        self._field_counts = {width, *(count for count in usual_counts if count > width)}

    def blocks(self, start: str, first_line: int) -> Iterator[RawBlock]:
        while text := start + self._text.block(BLOCK_CHARACTERS):
            start, data = "", text.encode()
            line_ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
            if len(too_long := np.flatnonzero(np.diff(line_ends, prepend=0) > limits.LINE_BYTES)):
                raise _long_line(f"line {first_line + too_long[0]}")
            if columns := self._regular_columns(text, data, len(line_ends)):
                yield RawBlock(columns, first_line + np.arange(len(line_ends)))
                first_line += len(line_ends)
            elif '"' not in text and (block := self._around_bad_lines(data, line_ends, first_line)):
                yield block
                first_line += len(line_ends)
            else:
                lines = text.split("\n")[:-1]
                yield self._split_line_by_line(lines, first_line)
                first_line += len(lines)

    def _around_bad_lines(self, data: bytes, line_ends: NDArray[np.int64], first_line: int) -> RawBlock | None:
        """A few cut lines must not send a whole block the slow way."""
        characters = np.frombuffer(data, np.uint8)
        marks = np.searchsorted(np.flatnonzero(characters == ord(self._delimiter)), line_ends)
        is_whole = np.isin(np.diff(marks, prepend=0) + 1, list(self._field_counts))
        lengths = np.diff(line_ends, prepend=-1)
        whole = characters[is_whole.repeat(lengths)].tobytes()
        if not whole or not (columns := self._regular_columns(whole.decode(), whole, int(is_whole.sum()))):
            return None
        rejections = [
            rejection
            for at in np.flatnonzero(~is_whole).tolist()
            for rejection in self._misfit(
                self._cells(data[line_ends[at] + 1 - lengths[at] : line_ends[at]].decode()) or [], first_line + at
            )
        ]
        return RawBlock(columns, first_line + np.flatnonzero(is_whole), rejections)

    def _misfit(self, cells: list[str], line_number: int) -> list[Rejection]:
        amount = "few" if len(cells) < self._width else "many"
        reason = f"has too {amount} fields: {len(cells)}, where the header has {self._width}"
        return [Rejection(line_number, None, reason)] if any(cell.strip() for cell in cells) else []

    def _regular_columns(self, text: str, data: bytes, line_count: int) -> list[pa.Array] | None:
        """Arrow is many times faster than `csv`, but only serves where every line is one whole row."""
        last_line = text[text.rfind("\n", 0, -1) + 1 : -1]
        cells = self._cells(last_line)
        if cells is None or not self._fits(cells) or ('"' in text and f'{self._delimiter} "' in text):
            return None
        names = [str(position) for position in range(min(len(cells), limits.COLUMNS))]
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
                arrow_csv.ParseOptions(delimiter=self._delimiter),
                arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
            )
        except pa.ArrowInvalid:
            return None
        surplus = table.columns[self._width :]
        if len(table) != line_count or any(pc.any(pc.not_equal(column, "")).as_py() for column in surplus):
            return None
        return [pa.concat_arrays(c.chunks) if c.num_chunks > 1 else c.chunk(0) for c in table.columns[: self._width]]

    def _split_line_by_line(self, lines: list[str], first_line: int) -> RawBlock:
        """Appends to `lines` if the last row goes on beyond them."""
        rows, line_numbers, rejections = [], [], []
        index = 0
        while index < len(lines):
            line_number, cells, used = first_line + index, self._cells(lines[index]), 1
            if cells is None:
                cells, used = self._row_of_several_lines(lines, index)
            index += used
            if cells is None:
                rejections.append(Rejection(line_number, None, "opens a quote that does not close"))
            elif self._fits(cells):
                rows.append(cells[: self._width])
                line_numbers.append(line_number)
            else:
                rejections += self._misfit(cells, line_number)
        return block_of(rows, line_numbers, rejections, self._width)

    def _cells(self, line: str) -> list[str] | None:
        """None if the line ends inside quotes."""
        if '"' not in line:
            return line.split(self._delimiter)
        cells = next(csv.reader([line + "\n"], delimiter=self._delimiter, skipinitialspace=True))
        return None if cells[-1].endswith("\n") else cells

    def _fits(self, cells: list[str]) -> bool:
        return len(cells) in self._field_counts and not "".join(cells[self._width :]).strip()

    def _row_of_several_lines(self, lines: list[str], first: int) -> tuple[list[str] | None, int]:
        """A quoted line break is part of a cell. A stray quote must not swallow the rows after it."""

        def following() -> Iterator[str]:
            for index in range(first, first + limits.LINES_IN_A_ROW):
                if index == len(lines):
                    if not (line := self._text.line()):
                        return
                    lines.append(line[:-1])
                yield lines[index] + "\n"

        reader = csv.reader(following(), delimiter=self._delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            cells = next(reader)
            spanned = lines[first : first + reader.line_num]
            whole_rows = sum(line.count(self._delimiter) >= self._width - 1 for line in spanned)
            if self._fits(cells) and whole_rows < 2:
                return cells, len(spanned)
        return None, 1
