"""A table's rows, for the page and for its download."""

import math
import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from railhouse.report.parts import Table
from railhouse.report.source import Source
from railhouse.terminal import plain, write_csv

MOST_SHOWN, MOST_DOWNLOADED, LONGEST_TEXT = 100, 20_000, 400
_TONES = {
    "bad": ("today", "over_limit", "failed", "stale", "intervention", "no_effect", "rougher"),
    "warn": ("this week", "near_limit", "worsening", "skipped", "alert", "due", "worn_off"),
    "good": ("within_limit", "steady", "published", "on time", "holding", "serving", "usual"),
    "plain": ("to plan", "redone", "loaded"),
}


@dataclass(frozen=True)
class Cell:
    text: str
    # What it sorts by.
    key: str
    kind: str


@dataclass(frozen=True)
class Listing:
    headings: list[str]
    rows: list[list[Cell]]
    total: int
    download: str

    @property
    def numeric(self) -> list[bool]:
        return [any(cell.kind == "number" for cell in column) for column in zip(*self.rows, strict=True)]


def listing(source: Source, table: Table, folder: Path, page: str) -> Listing:
    result = source.warehouse.sql(table.query)
    rows = result.limit(MOST_DOWNLOADED).fetchall()
    download = f"csv/{page}-{re.sub(r'[^a-z]+', '-', table.title.lower()).strip('-')}.csv"
    # Excel needs the byte order mark to read UTF-8.
    with (folder / download).open("w", encoding="utf-8-sig", newline="") as file:
        write_csv(file, [result.columns, *rows])
    decimals = list(map(_decimals, result.columns, zip(*rows[:MOST_SHOWN], strict=True)))
    cells = [list(map(_cell, result.columns, row, decimals)) for row in rows[:MOST_SHOWN]]
    return Listing(result.columns, cells, len(rows) if len(rows) < MOST_DOWNLOADED else len(result), download)


def _decimals(heading: str, column: Sequence[object]) -> int:
    """The same throughout a column, so that its digits line up."""
    sizes = [abs(float(value)) for value in column if isinstance(value, float | Decimal) and value]
    usual = statistics.median_high(sizes or [100])
    return 1 if "(%" in heading else 0 if usual >= 100 else 1 if usual >= 10 else 2 if usual >= 1 else 3


def _cell(heading: str, value: object, decimals: int) -> Cell:
    if heading in ("Status", "Urgency", "Safety", "Track", "Ride"):
        tone = next((tone for tone, words in _TONES.items() if value in words), "unknown")
        return Cell(plain(value or "unknown").replace("_", " "), str([*_TONES, tone].index(tone)), f"badge {tone}")
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    text = readable(value, decimals)
    kind = "number" if is_number else "missing" if value is None else "prose" if len(text) > 36 else "word"
    return Cell(text, plain(value)[:LONGEST_TEXT], kind)


def readable(value: object, decimals: int | None = None) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float | Decimal) and math.isfinite(value):
        return f"{value:,.{_decimals('', [value]) if decimals is None else decimals}f}"
    if isinstance(value, int):
        return f"{value:,}"
    text = f"{value:%Y-%m-%d %H:%M}" if isinstance(value, datetime) else str(value)
    return text[:LONGEST_TEXT] + "…" * (len(text) > LONGEST_TEXT)
