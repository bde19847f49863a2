"""Text, identifiers and coded values."""

import re
import string
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from railhouse.landing.declarations import Column, Kind
from railhouse.landing.values.numbers import as_shown

# What databases and data tools write for nothing. Text keeps NA, None and Nan, which are also stations.
_EMPTY_TEXT = ["", "NULL", "null", "\\N", "NaN", "nan", "#N/A", "N/A", "n/a", "<NA>"]
_EMPTY_ID = [*_EMPTY_TEXT, "-", "--", "–", "—"]
_EMPTY_VALUE = pa.array([*_EMPTY_ID, "Null", "NA", "na", "None", "none", "NaT", "0000-00-00", "0000-00-00 00:00:00"])
_EMPTY_NAMES = {Kind.TEXT: pa.array(_EMPTY_TEXT), Kind.ID: pa.array(_EMPTY_ID)}

_YES = "true t yes y 1 1.0 x on ja j wahr oui vrai si sí sì sim verdadero 是 ✓"
_NO = "false f no n 0 0.0 off nein falsch non faux não nao nee falso 否"
BOOLEAN_WORDS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

_INVISIBLE = str.maketrans({"\0": None, "\ufeff": None, "\u200b": None, "\xa0": " ", "\u202f": " "})
_INVISIBLE_AND_FULL_WIDTH = _INVISIBLE | {ord(plain) + 0xFEE0: plain for plain in string.digits + string.ascii_letters}
# ="007" and '007 keep zeros from spreadsheets; 7.0 is what data frames make of ids with gaps.
_DISGUISED_ID = re.compile(r"""="(.*)"|'(\d+)|(\d+)\.0+""")
_SPOILT_ID = re.compile(r"\d[eE]\+\d+|\d[.,]\d+[eE]\+?\d+|#(REF!|VALUE!|DIV/0!|NUM!|NULL!|NAME\?|#+)")


def map_distinct(values: pa.Array, convert: Callable[[Any], object], result_type: pa.DataType) -> pa.Array:
    encoded = values.dictionary_encode()
    return pa.array(map(convert, encoded.dictionary.to_pylist()), result_type).take(encoded.indices)


def as_text(cells: pa.Array) -> pa.Array:
    if cells.type == pa.uuid():
        return pa.array([value and str(value) for value in cells.to_pylist()], pa.string())
    text = cells.cast(pa.string())
    if not pa.types.is_floating(cells.type):
        return text
    exact_below = 2**53 if cells.type == pa.float64() else 2**24

    def plain(cell: str) -> str:
        number = float(cell)
        return format(number, ".0f" if abs(number) < exact_below else "E") if number.is_integer() else cell

    return map_distinct(text, plain, pa.string())


def tidy(cells: pa.Array, kind: Kind) -> pa.Array:
    """Text without padding, in one Unicode form, and null where it says nothing."""
    text = as_text(cells)
    data = _bytes_of(text)
    if not data.isascii() or b"\0" in data:
        text = map_distinct(text, lambda cell: _normal(cell, kind), pa.string())
    text = pc.ascii_trim_whitespace(text)
    is_empty = pc.is_in(text, _EMPTY_NAMES.get(kind, _EMPTY_VALUE))
    return pc.if_else(is_empty, pa.scalar(None, pa.string()), text) if is_empty.true_count else text


def _normal(cell: str, kind: Kind = Kind.ID) -> str:
    is_name = kind in (Kind.TEXT, Kind.ID, Kind.PERSON)
    visible = cell.translate(_INVISIBLE if kind is Kind.TEXT else _INVISIBLE_AND_FULL_WIDTH)
    return unicodedata.normalize("NFC" if is_name else "NFKC", visible).strip()


def _bytes_of(text: pa.Array) -> bytes:
    data = text.buffers()[2]
    return b"" if data is None else bytes(data)


def shown(text: pa.Array) -> pa.Array:
    return map_distinct(text, as_shown, pa.string()) if b"E-" in _bytes_of(text) else text


def code_of(cell: str) -> str:
    """The form in which codes are compared."""
    return _undisguised(_normal(as_shown(cell))).casefold()


def recode(text: pa.Array, meanings: Mapping[str, str | None]) -> pa.Array:
    by_code = {code_of(code): meaning for code, meaning in meanings.items()}
    filled = text.fill_null("")
    return map_distinct(filled, lambda cell: meanings.get(cell, by_code.get(code_of(cell), cell)), pa.string())


def parse_ids(text: pa.Array) -> pa.Array:
    data = _bytes_of(text)
    if not any(mark in data for mark in (b".", b",", b"+", b"=", b"'", b"#")):
        return text
    return map_distinct(
        text, lambda cell: None if _SPOILT_ID.fullmatch(cell) else _undisguised(cell) or None, pa.string()
    )


def _undisguised(cell: str) -> str:
    match = _DISGUISED_ID.fullmatch(cell)
    return match[match.lastindex or 0] if match else cell


def parse_booleans(text: pa.Array) -> pa.Array:
    return map_distinct(text, lambda cell: BOOLEAN_WORDS.get(cell.casefold().rstrip(".")), pa.bool_())


def parse_choices(text: pa.Array, column: Column) -> pa.Array:
    choices = {spelling: choice for choice, others in column.choices.items() for spelling in (choice, *others)}
    return map_distinct(text, lambda cell: choices.get(cell.casefold().rstrip(".")), pa.string())


def without_blanks(cells: pa.Array, blanks: tuple[str, ...]) -> pa.Array:
    if not blanks:
        return cells
    return pc.if_else(pc.is_in(pc.utf8_lower(parse_ids(cells)), pa.array(blanks)), pa.scalar(None, pa.string()), cells)
