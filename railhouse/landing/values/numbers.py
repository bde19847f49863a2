"""Numbers as people write them: 1234.5, 1,234.50, 1.234,5, 1 234,5, (12.50), 12,50 €."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.landing.declarations import Column, Kind
from railhouse.landing.values.conventions import Evidence

DECIMAL_MARKS = frozenset(".,")
MONEY = pa.decimal128(18, 4)
_KM_AND_METRES = re.compile(r"(?i)(?:[a-z]{0,2}k|km)? ?(\d{1,5})(?:\.0*)? ?\+ ?(\d{1,4}(?:[.,]\d*)?)")
_WITHOUT_A_MARK = re.compile(r"-?\d{17}E-\d+")
_CURRENCY = r"\p{Sc}|元|RMB|CNY|EUR|USD|GBP|CHF|JPY|INR|KRW|MXN|R\$|kr\.?|zł"


def _pattern(decimal_mark: str) -> str:
    mark, other = re.escape(decimal_mark), re.escape("," if decimal_mark == "." else ".")
    # Groups of two are India's lakhs and crores.
    grouped = rf"[1-9]\d{{0,2}}(({other}\d{{2,3}})*{other}\d{{3}}|([ '’]\d{{3}})+)"
    return rf"^[+-]?((\d+|{grouped})({mark}\d*)?|{mark}\d+)([eE][+-]?\d{{1,3}})?$"


def parse_numbers(
    text: pa.Array, column: Column, unit: str | None, factor: float, decimal_mark: str, line_numbers: NDArray[np.int64]
) -> tuple[pa.Array, Evidence]:
    """`decimal_mark` settles only those values that both marks can read."""
    encoded = text.dictionary_encode()
    written = _as_metres(encoded.dictionary) if unit == "m" else encoded.dictionary
    distinct = _bare(written, _CURRENCY if column.kind is Kind.MONEY else unit)
    rows = encoded.indices.fill_null(len(distinct)).to_numpy()
    readings = {mark: np.append(_read(distinct, mark, column, factor), np.nan) for mark in sorted(DECIMAL_MARKS)}
    evidence = Evidence(has_commas=bool(pc.match_substring(distinct, ",").true_count))
    first_rows = np.zeros(len(distinct) + 1, np.int64)
    first_rows[rows[::-1]] = np.arange(len(rows))[::-1]
    evidence.observe(readings, line_numbers[first_rows])
    preferred, other = readings.pop(decimal_mark), readings.popitem()[1]
    return _typed(np.where(np.isnan(preferred), other, preferred), column).take(rows), evidence


def convert_numbers(numbers: pa.Array, column: Column, factor: float, keeps_digits: bool) -> pa.Array:
    """For cells that are numbers already."""
    return checked(as_doubles(numbers, keeps_digits) * factor, column)


def checked(numbers: NDArray[np.float64], column: Column) -> pa.Array:
    return _typed(_acceptable(numbers, column), column)


def plain_numbers(text: pa.Array) -> NDArray[np.float64] | None:
    """None unless every cell is a bare number with a decimal point."""
    try:
        return np.asarray(text.cast(pa.float64()).to_numpy(zero_copy_only=False))
    except pa.ArrowInvalid:
        return None


def is_numeric(stored: pa.DataType) -> bool:
    return bool(pa.types.is_integer(stored) or pa.types.is_floating(stored) or pa.types.is_decimal(stored))


def as_doubles(numbers: pa.Array, keeps_digits: bool = True) -> NDArray[np.float64]:
    # Through text, since 12.3 in single precision is 12.300000190734863.
    exact = numbers.cast(pa.string()) if keeps_digits and numbers.type == pa.float32() else numbers
    return np.asarray(exact.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


def without_a_mark(number: float) -> str:
    """A sure number as text that either mark reads alike, so that it settles nothing for other cells."""
    digits, exponent = f"{number:.16E}".split("E")
    return f"{digits.replace('.', '')}E{int(exponent) - 16}"


def as_shown(cell: str) -> str:
    return repr(float(cell)) if _WITHOUT_A_MARK.fullmatch(cell) else cell


def _as_metres(text: pa.Array) -> pa.Array:
    """K98+500 is 98,500 m."""
    if not pc.match_substring(text, "+").true_count:
        return text
    matches = ((cell, _KM_AND_METRES.fullmatch(cell)) for cell in text.to_pylist())
    return pa.array(
        without_a_mark(round(1000 * int(match[1]) + float(match[2].replace(",", ".")), 7)) if match else cell
        for cell, match in matches
    )


def _bare(text: pa.Array, symbol: str | None) -> pa.Array:
    if not pc.any(pc.match_substring_regex(text, r"[^0-9.,]-|\d-|[^-0-9.,]")).as_py():
        return text
    text = pc.replace_substring(text, "−", "-")
    if symbol:
        text = pc.replace_substring_regex(text, rf"(?i)^([-(]?)(?:{symbol}) *| *(?:{symbol})(\)?)$", r"\1\2")
    return pc.replace_substring_regex(text, r"^\((.*)\)$|^(.*\d)-$", r"-\1\2")


def _read(text: pa.Array, decimal_mark: str, column: Column, factor: float) -> NDArray[np.float64]:
    readable = pc.if_else(pc.match_substring_regex(text, _pattern(decimal_mark)), text, pa.scalar(None, pa.string()))
    for thousands_mark in {" ", "'", "’", *DECIMAL_MARKS} - {decimal_mark}:
        readable = pc.replace_substring(readable, thousands_mark, "")
    numbers = pc.replace_substring(readable, ",", ".").cast(pa.float64())
    return _acceptable(numbers.to_numpy(zero_copy_only=False) * factor, column)


def _acceptable(numbers: NDArray[np.float64], column: Column) -> NDArray[np.float64]:
    is_sound = (numbers >= column.bounds[0]) & (numbers <= column.bounds[1])
    if column.kind is Kind.INTEGER:
        is_sound &= numbers == np.round(numbers)
    return np.where(is_sound, numbers, np.nan)


def _typed(numbers: NDArray[np.float64], column: Column) -> pa.Array:
    stored = {Kind.INTEGER: pa.int64(), Kind.MONEY: MONEY}.get(column.kind, pa.float64())
    return pa.array(numbers, from_pandas=True).cast(stored)
