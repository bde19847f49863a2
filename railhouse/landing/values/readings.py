"""A signal's cells. None is ever rejected: what is not a number is kept as text."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.landing.declarations import Column, Kind
from railhouse.landing.signals import SignalProfile
from railhouse.landing.values import numbers, text
from railhouse.landing.values.conventions import Evidence

# Longer numbers are not exact as doubles.
READING = Column("signal", Kind.NUMBER, "", bounds=(-1e15, 1e15))
_CODE = r"(?i)^(0x[0-9a-f]+|0\d+|\d{16,}|[0-9a-f]*[a-f][0-9a-f]*)$"
_NO_READING = r"(?i)^(0x)?ffff+$"
_ZERO = np.uint8(ord("0"))


@dataclass(frozen=True)
class Readings:
    numbers: NDArray[np.float64]
    texts: pa.Array | None
    profile: SignalProfile
    evidence: Evidence


def parse_readings(
    cells: pa.Array, name: str, decimal_mark: str, points_are_decimal: bool, line_numbers: NDArray[np.int64]
) -> Readings:
    if pa.types.is_string(cells.type):
        values = _plain_numbers(cells, points_are_decimal)
    else:
        values = numbers.as_doubles(cells) if numbers.is_numeric(cells.type) else None
    if values is not None and not (np.abs(values) > READING.bounds[1]).any():
        filled = len(values) - int(np.count_nonzero(np.isnan(values)))
        return Readings(values, None, SignalProfile(name, filled, has_fractions=_has_fractions(values)), Evidence())

    # A dash or NA is a gap among numbers, and may be a code among words.
    cells, plain = text.tidy(cells, Kind.TEXT), text.tidy(cells, Kind.NUMBER)
    parsed, evidence = numbers.parse_numbers(plain, READING, None, 1.0, decimal_mark, line_numbers)
    values = parsed.to_numpy(zero_copy_only=False)
    encoded = plain.dictionary_encode()
    is_code = pc.match_substring_regex(encoded.dictionary, _CODE).take(encoded.indices)
    is_code = pc.and_not(is_code, pc.match_substring_regex(plain, _NO_READING)) if is_code.true_count else is_code
    words = pc.and_not(parsed.is_null(), is_code).true_count
    profile = SignalProfile(name, len(plain) - plain.null_count, is_code.true_count, words, _has_fractions(values))
    return Readings(values, text.shown(cells) if profile.has_text else None, profile, evidence)


def _has_fractions(values: NDArray[np.float64]) -> bool:
    return bool((values > np.floor(values)).any())


def _plain_numbers(cells: pa.Array, points_are_decimal: bool) -> NDArray[np.float64] | None:
    """Recorders mostly write bare digits, which need none of the slow search for conventions."""
    _, offsets, buffer = cells.buffers()
    if buffer is None or cells.offset or cells.null_count:
        return None
    ends = np.frombuffer(offsets, np.int32, len(cells) + 1)
    data = buffer.to_pybytes()[: ends[-1]]
    if data.translate(None, b"0123456789-." if points_are_decimal else b"0123456789-"):
        return None
    characters, lengths = np.frombuffer(data + b"..", np.uint8), ends[1:] - ends[:-1]
    starting_with_zero = ends[:-1][(characters.take(ends[:-1]) == _ZERO) & (lengths > 1)]
    if (characters.take(starting_with_zero + 1) >= _ZERO).any():
        return None
    if not lengths.all():
        is_filled = pa.py_buffer(np.packbits(lengths > 0, bitorder="little"))
        cells = pa.StringArray.from_buffers(len(cells), offsets, buffer, is_filled)
    return numbers.plain_numbers(cells)
