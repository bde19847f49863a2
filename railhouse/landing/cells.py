"""Giving one declared column's cells their type."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.errors import FileRefusedError
from railhouse.landing.declarations import NUMERIC_KINDS, TIME_KINDS, UNITS, Column, Feed, Kind
from railhouse.landing.values import numbers, text, times
from railhouse.landing.values.conventions import Evidence
from railhouse.settings import FeedSettings


@dataclass(frozen=True)
class CellTyper:
    feed: Feed
    settings: FeedSettings
    timezone: str
    # The date order or decimal mark of each column that can need one.
    conventions: Mapping[str, str]

    def cleaned(self, cells: pa.Array, column: Column) -> pa.Array:
        meanings = self.settings.values.get(column.name)
        if not meanings and _is_typed_already(cells.type, column.kind):
            return cells
        try:
            if meanings:
                cells = text.recode(pc.utf8_trim_whitespace(text.as_text(cells)), meanings)
            return text.tidy(cells, column.kind)
        except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
            raise FileRefusedError(f"{column.name} has the type {cells.type}, which is not {column.kind}") from None

    def parse(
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

    def complaint(self, column: Column) -> str:
        """Never quotes the cell: in a row whose fields have slipped, any cell may be a person's id."""
        map_codes = f"; map your codes in feeds.{self.feed.name}.values.{column.name}"
        low, high = column.bounds
        within = f" from {low:,g} to {high:,g}" if column.bounds != Column.bounds else ""
        return {
            Kind.TIME: "is not a date or time from 1900 on, in a known form",
            Kind.DATE: "is not a date from 1900 on, in a known form",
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


def joined(first: pa.Array, second: pa.Array, column: Column, is_first_shared: bool) -> pa.Array:
    """A date and its time of day, or kilometres and their metres. A date that two times share is neither, alone."""
    if column.kind not in TIME_KINDS:
        return pc.binary_join_element_wise(text.tidy(first, column.kind), text.tidy(second, column.kind), "+")
    # Spreadsheets give a date a time of midnight.
    bare = pc.replace_substring_regex(text.tidy(first, Kind.TIME), r"[ T]00:00(:00(\.0+)?)?$", "")
    without_clock = "emit_null" if is_first_shared else "replace"
    return pc.binary_join_element_wise(bare, text.tidy(second, Kind.TIME), " ", null_handling=without_clock)
