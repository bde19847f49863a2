"""What a page is made of. A query's column names are its headings, and carry the units."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from railhouse.report.source import Source

Figure = dict[str, Any]


@dataclass(frozen=True)
class Tile:
    label: str
    # None is shown as unknown.
    value: object
    unit: str = ""
    is_alarm: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    query: str
    # What an empty table means: all is well, unless `unknown` says why nobody can tell.
    all_clear: str | None = None
    unknown: str | None = None
    note: str = ""
    is_wide: bool = True


@dataclass(frozen=True)
class Chart:
    title: str
    # The reader chooses among them, if there are several.
    views: Mapping[str, Figure | None]
    unknown: str
    note: str = ""
    is_wide: bool = False

    @classmethod
    def single(cls, title: str, figure: Figure | None, unknown: str, note: str = "", is_wide: bool = False) -> "Chart":
        return cls(title, {"": figure}, unknown, note, is_wide)

    @property
    def drawn(self) -> dict[str, Figure]:
        return {label: figure for label, figure in self.views.items() if figure}


Part = Tile | Table | Chart


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    purpose: str
    parts: Callable[[Source], Iterable[Part]] = field(repr=False)
    domain: str | None = None
    # The feeds without which it has little or nothing to show.
    needs: tuple[str, ...] = ()
    # From the tables that span domains, so it may have rows when the page's own domain has none.
    across: Table | None = None
