"""Giving one block of cells its declared types, and setting bad rows aside."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.errors import FileRefusedError
from railhouse.landing.declarations import NUMERIC_KINDS, TIME_KINDS, UNITS, Column, Feed, Kind
from railhouse.landing.headers import Layout
from railhouse.landing.readers.tables import RawBlock, RawTable, Rejection
from railhouse.landing.signals import SignalProfile, channel_name, key_of, number_field, text_field
from railhouse.landing.values import numbers, text, times
from railhouse.landing.values.conventions import Evidence
from railhouse.landing.values.readings import parse_readings
from railhouse.settings import FeedSettings

Mask = NDArray[np.bool_]

# Keeps a signal's evidence apart from that of a declared column with the same name.
SIGNAL = "the signal "
TOTAL_WORDS = pa.array(
    spelling(word) + colon
    for word in ("total", "totals", "subtotal", "grand total", "summe", "gesamt", "合计", "总计")
    for spelling in (str.capitalize, str.title, str.upper)
    for colon in ("", ":")
)

ARROW_TYPES = {
    Kind.BOOLEAN: pa.bool_(),
    Kind.INTEGER: pa.int64(),
    Kind.NUMBER: pa.float64(),
    Kind.MONEY: numbers.MONEY,
    Kind.TIME: times.TIME,
    Kind.DATE: pa.date32(),
}


def arrow_type(column: Column) -> pa.DataType:
    return ARROW_TYPES.get(column.kind, pa.string())


def typed_schema(feed: Feed) -> pa.Schema:
    return pa.schema({column.name: arrow_type(column) for column in feed.columns})


@dataclass(frozen=True)
class TypedBlock:
    rows: pa.Table
    rejections: list[Rejection]
    rows_left_out: int
    evidence: dict[str, Evidence]
    signals: dict[str, SignalProfile]


@dataclass(frozen=True)
class RowTyper:
    feed: Feed
    settings: FeedSettings
    timezone: str
    # The date order or decimal mark of each column that can need one.
    conventions: Mapping[str, str]

    def type_block(self, block: RawBlock, table: RawTable, named: Mapping[str, str]) -> TypedBlock:
        """`named` has the values that the file's name gives."""
        layout, defaults = table.layout, {**self.settings.constants, **named}
        is_filled = _filled_rows(block)
        is_wanted = is_filled.copy()
        for position, kept in layout.kept_values.items():
            is_wanted &= _is_among(block.columns[position], kept)
        line_numbers = block.line_numbers[is_wanted]

        typed, evidence, rejections = {}, {}, list(block.rejections)
        is_sound = np.ones(len(line_numbers), bool)

        def reject(rows: Mask, column_name: str | None, reason: str) -> None:
            lines = line_numbers[rows & is_sound].tolist()
            rejections.extend(Rejection(line, column_name, reason) for line in lines)
            is_sound[rows] = False

        cells_at = {position: _select(block.columns[position], is_wanted) for position in layout.read_positions}
        reject(_repeats_header(cells_at, layout, line_numbers), None, "repeats the header")
        reject(_is_one_of(cells_at[min(cells_at)], TOTAL_WORDS), None, "is a row of totals")
        for column in self.feed.columns if len(line_numbers) else ():
            if column.name in layout.positions:
                cells = cells_at[layout.positions[column.name]]
                if column.name in layout.second_parts:
                    cells = _joined(cells, cells_at[layout.second_parts[column.name]], column)
                if column.name in named:
                    cells = text.tidy(cells, column.kind).fill_null(named[column.name])
            elif column.name in defaults:
                cells = pa.repeat(defaults[column.name], len(line_numbers))
            else:
                continue
            cells = text.without_blanks(self._cleaned(cells, column), column.blanks)
            values, evidence[column.name] = self._parse(
                cells, column, line_numbers, self.feed.is_dense and self._has_points(column.name, table)
            )
            values = times.unfolded(values, self.timezone) if column.is_in_order else values
            typed[column.name] = times.local_dates(values, self.timezone) if column.kind is Kind.DATE else values
            if values.null_count:
                is_empty, is_needed = _mask(cells.is_null(nan_is_null=True)), np.asarray(column.is_required)
                if column.unless in layout.positions:
                    is_needed = _mask(text.tidy(cells_at[layout.positions[column.unless]], Kind.TEXT).is_null())
                reject(is_empty & is_needed, column.name, "is empty, and is required")
                reject(_mask(values.is_null()) & ~is_empty, column.name, self._complaint(column))

        for column in self.feed.columns if len(line_numbers) else ():
            if column.unless in typed and column.name not in typed:
                reject(_mask(typed[column.unless].is_null()), column.unless, f"is empty, and there is no {column.name}")

        count = len(line_numbers)
        declared = pa.table(
            {c.name: typed[c.name] if c.name in typed else pa.nulls(count, arrow_type(c)) for c in self.feed.columns}
        )
        declared, lines = _select(declared, is_sound), line_numbers[is_sound]
        columns, profiles = dict(zip(declared.column_names, declared.columns, strict=True)), {}
        for position, name in layout.signals.items():
            mark, key = self.conventions.get(f"{SIGNAL}{name}", self.settings.decimal_mark or "."), key_of(name)
            points_are_decimal = self._has_points(f"{SIGNAL}{name}", table)
            readings = parse_readings(_select(cells_at[position], is_sound), name, mark, points_are_decimal, lines)
            columns[number_field(key).name], profiles[key] = self._converted(readings.numbers, name), readings.profile
            if readings.texts is not None:
                columns[text_field(key).name] = readings.texts
            if readings.evidence.allowed:
                evidence[f"{SIGNAL}{name}"] = readings.evidence
        return TypedBlock(pa.table(columns), sorted(rejections), int(is_filled.sum()) - count, evidence, profiles)

    def _converted(self, numbers: NDArray[np.float64], channel: str) -> NDArray[np.float64]:
        if not self.feed.channel_unit:
            return numbers
        units = {channel_name(name): unit for name, unit in self.settings.units.items()}
        unit = units.get(channel) or units.get(str(self.feed.channel_prefix), self.feed.channel_unit)
        return numbers * UNITS[self.feed.channel_unit][unit]

    def _has_points(self, name: str, table: RawTable) -> bool:
        mark = self.conventions.get(name, self.settings.decimal_mark or ".")
        return mark == "." and (table.has_decimal_points or self.settings.decimal_mark == ".")

    def _cleaned(self, cells: pa.Array, column: Column) -> pa.Array:
        meanings = self.settings.values.get(column.name)
        if not meanings and _is_typed_already(cells.type, column.kind):
            return cells
        try:
            if meanings:
                cells = text.recode(pc.utf8_trim_whitespace(text.as_text(cells)), meanings)
            return text.tidy(cells, column.kind)
        except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
            raise FileRefusedError(f"{column.name} has the type {cells.type}, which is not {column.kind}") from None

    def _parse(
        self, cells: pa.Array, column: Column, line_numbers: NDArray[np.int64], points_are_decimal: bool
    ) -> tuple[pa.Array, Evidence]:
        is_text = pa.types.is_string(cells.type)
        if column.kind in NUMERIC_KINDS:
            unit = self.settings.units.get(column.name, column.unit)
            factor = UNITS[column.unit][unit] if column.unit and unit else 1.0
            if is_text and points_are_decimal and (plain := numbers.plain_numbers(cells)) is not None:
                return numbers.checked(plain * factor, column), Evidence()
            if is_text:
                return numbers.parse_numbers(cells, column, unit, factor, self.conventions[column.name], line_numbers)
            return numbers.convert_numbers(cells, column, factor, keeps_digits=not self.feed.is_dense), Evidence()
        match column.kind:
            case Kind.TIME | Kind.DATE if is_text:
                return times.parse_times(cells, self.timezone, self.conventions[column.name], line_numbers)
            case Kind.TIME | Kind.DATE:
                cells = times.convert_times(cells, self.timezone)
            case Kind.BOOLEAN if is_text:
                cells = text.parse_booleans(cells)
            case Kind.CHOICE:
                cells = text.parse_choices(cells, column)
            case Kind.ID | Kind.PERSON:
                cells = text.parse_ids(cells)
        return cells, Evidence()

    def _complaint(self, column: Column) -> str:
        """Never quotes the cell: in a row whose fields have slipped, any cell may be a person's id."""
        map_codes = f"; map your codes in feeds.{self.feed.name}.values.{column.name}"
        low, high = column.bounds
        within = f" from {low:,g} to {high:,g}" if column.bounds != Column.bounds else ""
        return {
            Kind.TIME: "is not a date or time from 1900 on",
            Kind.DATE: "is not a date from 1900 on",
            Kind.BOOLEAN: f"is not yes or no{map_codes}",
            Kind.CHOICE: f"is not one of {', '.join(column.choices)}{map_codes}",
            Kind.INTEGER: f"is not a whole number{within}",
            Kind.NUMBER: f"is not a number{within}",
            Kind.MONEY: f"is not an amount{within}",
        }.get(column.kind, "is a spreadsheet's error, or a long number that it has rounded; export it as text")


def _is_typed_already(stored: pa.DataType, kind: Kind) -> bool:
    if kind in NUMERIC_KINDS:
        return numbers.is_numeric(stored)
    if kind in TIME_KINDS:
        return bool(pa.types.is_timestamp(stored) or pa.types.is_date(stored))
    return kind is Kind.BOOLEAN and bool(pa.types.is_boolean(stored))


def _joined(first: pa.Array, second: pa.Array, column: Column) -> pa.Array:
    """A date and its time of day, or kilometres and their metres."""
    if column.kind not in TIME_KINDS:
        return pc.binary_join_element_wise(text.tidy(first, column.kind), text.tidy(second, column.kind), "+")
    # Spreadsheets give a date a time of midnight.
    bare = pc.replace_substring_regex(text.tidy(first, Kind.TIME), r"[ T]00:00(:00(\.0+)?)?$", "")
    return pc.binary_join_element_wise(bare, text.tidy(second, Kind.TIME), " ", null_handling="replace")


def _mask(flags: pa.Array) -> Mask:
    return np.asarray(flags.fill_null(False).to_numpy(zero_copy_only=False))


def _select(rows: pa.Array | pa.Table, mask: Mask) -> pa.Array | pa.Table:
    return rows if mask.all() else rows.filter(mask)


def _filled_rows(block: RawBlock) -> Mask:
    is_filled = np.zeros(len(block.line_numbers), bool)
    # A column that is not text answers at once.
    for cells in sorted(block.columns, key=lambda cells: pa.types.is_string(cells.type)):
        is_text = pa.types.is_string(cells.type)
        is_filled |= _mask(pc.not_equal(pc.utf8_trim_whitespace(cells), "") if is_text else cells.is_valid())
        if is_filled.all():
            break
    return is_filled


def _is_among(cells: pa.Array, kept: list[str]) -> Mask:
    codes = {text.code_of(value) for value in kept}
    return _mask(
        text.map_distinct(text.as_text(cells).fill_null(""), lambda cell: text.code_of(cell) in codes, pa.bool_())
    )


def _repeats_header(cells_at: dict[int, pa.Array], layout: Layout, line_numbers: NDArray[np.int64]) -> Mask:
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


def _is_one_of(cells: pa.Array, words: pa.Array) -> Mask:
    return _mask(pc.is_in(cells, words)) if pa.types.is_string(cells.type) else np.zeros(len(cells), bool)
