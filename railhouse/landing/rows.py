"""Giving one block of cells its declared types, and setting bad rows aside."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from railhouse.landing.arrow_types import arrow_type
from railhouse.landing.cells import CellTyper, joined
from railhouse.landing.declarations import UNITS, Kind
from railhouse.landing.readers.tables import RawBlock, RawTable, Rejection
from railhouse.landing.row_masks import Mask, filled_rows, is_among, is_remark, mask_of, rows_without_data, selected
from railhouse.landing.signals import SignalProfile, channel_name, key_of, number_field, text_field
from railhouse.landing.values import text, times
from railhouse.landing.values.conventions import Evidence
from railhouse.landing.values.readings import parse_readings

# Keeps a signal's evidence apart from that of a declared column with the same name.
SIGNAL = "the signal "


@dataclass(frozen=True)
class TypedBlock:
    rows: pa.Table
    rejections: list[Rejection]
    rows_left_out: int
    evidence: dict[str, Evidence]
    signals: dict[str, SignalProfile]


@dataclass(frozen=True)
class RowTyper(CellTyper):
    def type_block(self, block: RawBlock, table: RawTable, named: Mapping[str, str]) -> TypedBlock:
        """`named` has the values that the file's name gives."""
        layout, defaults = table.layout, {**self.settings.constants, **named}
        is_filled = filled_rows(block)
        is_wanted = is_filled.copy()
        for position, kept in layout.kept_values.items():
            is_wanted &= is_among(block.columns[position], kept)
        line_numbers = block.line_numbers[is_wanted]

        typed, evidence, rejections = {}, {}, list(block.rejections)
        is_sound = np.ones(len(line_numbers), bool)

        def reject(rows: Mask, column_name: str | None, reason: str) -> None:
            lines = line_numbers[rows & is_sound].tolist()
            rejections.extend(Rejection(line, column_name, reason) for line in lines)
            is_sound[rows] = False

        cells_at = {position: selected(block.columns[position], is_wanted) for position in layout.read_positions}
        for rows, reason in rows_without_data(cells_at, layout, line_numbers):
            reject(rows, None, reason)
        if [column.kind for column in self.feed.columns if column.is_required] in ([Kind.ID], [Kind.PERSON]):
            reject(is_remark(cells_at, line_numbers), None, "is a remark")
        for column in self.feed.columns if len(line_numbers) else ():
            if column.name in layout.positions:
                cells = cells_at[layout.positions[column.name]]
                if column.name in layout.second_parts:
                    is_shared = list(layout.positions.values()).count(layout.positions[column.name]) > 1
                    cells = joined(cells, cells_at[layout.second_parts[column.name]], column, is_shared)
                if column.name in named:
                    cells = text.tidy(cells, column.kind).fill_null(named[column.name])
            elif column.name in defaults:
                cells = pa.repeat(defaults[column.name], len(line_numbers))
            else:
                continue
            cells = text.without_blanks(self.cleaned(cells, column), column.blanks)
            values, evidence[column.name] = self.parse(
                cells, column, line_numbers, self.feed.is_dense and self._has_points(column.name, table)
            )
            values = times.unfolded(values, self.timezone) if column.is_in_order else values
            typed[column.name] = times.local_dates(values, self.timezone) if column.kind is Kind.DATE else values
            if values.null_count:
                is_empty, is_needed = mask_of(cells.is_null(nan_is_null=True)), np.asarray(column.is_required)
                if column.unless in layout.positions:
                    is_needed = mask_of(text.tidy(cells_at[layout.positions[column.unless]], Kind.TEXT).is_null())
                reject(is_empty & is_needed, column.name, "is empty, and is required")
                reject(mask_of(values.is_null()) & ~is_empty, column.name, self.complaint(column))

        for column in self.feed.columns if len(line_numbers) else ():
            if column.unless in typed and column.name not in typed:
                reject(
                    mask_of(typed[column.unless].is_null()), column.unless, f"is empty, and there is no {column.name}"
                )

        count = len(line_numbers)
        declared = pa.table(
            {c.name: typed[c.name] if c.name in typed else pa.nulls(count, arrow_type(c)) for c in self.feed.columns}
        )
        declared, lines = selected(declared, is_sound), line_numbers[is_sound]
        columns, profiles = dict(zip(declared.column_names, declared.columns, strict=True)), {}
        for position, name in layout.signals.items():
            mark, key = self.conventions.get(f"{SIGNAL}{name}", self.settings.decimal_mark or "."), key_of(name)
            points_are_decimal = self._has_points(f"{SIGNAL}{name}", table)
            readings = parse_readings(selected(cells_at[position], is_sound), name, mark, points_are_decimal, lines)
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
