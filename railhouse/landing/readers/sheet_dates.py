"""Dates that a spreadsheet has opened in the wrong order.

It swaps day and month up to the 12th, and leaves the later days as text, since it cannot read them.
"""

import re
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from railhouse.errors import FileRefusedError
from railhouse.landing.layout import Layout

_DAY_AND_MONTH = re.compile(r"\s*(\d\d?)[-/.](\d\d?)[-/.]\d\d")


class DateSigns:
    def __init__(self, layout: Layout) -> None:
        self._header, self._signs = layout.header, {position: set[str | None]() for position in layout.time_positions}

    def observe(self, rows: Collection[Sequence[Any]]) -> None:
        for position, signs in self._signs.items():
            if "sound" not in signs:
                signs.update(_sign(row[position].value) for row in rows if position < len(row))

    def refuse_if_swapped(self) -> None:
        for position, signs in self._signs.items():
            if signs - {None} == {"may be swapped", "left as text"}:
                raise FileRefusedError(
                    f"'{self._header[position]}' has dates up to the 12th and text for later days, so a spreadsheet "
                    "seems to have swapped day and month; use the original export, or make them all dates"
                )


def _sign(value: object) -> str | None:
    if isinstance(value, date) and value.day != value.month:
        return "sound" if value.day > 12 else "may be swapped"
    if isinstance(value, str) and (match := _DAY_AND_MONTH.match(value)):
        return "left as text" if max(map(int, match.groups())) > 12 else "sound"
    return None
