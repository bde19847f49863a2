"""Finding a table's header among its first rows, and our columns in it."""

import re
from collections.abc import Container, Sequence
from itertools import dropwhile

from railhouse.errors import FileRefusedError, closest
from railhouse.landing import limits
from railhouse.landing.declarations import NUMERIC_KINDS, TIME_KINDS, Feed, Kind
from railhouse.landing.header_hints import described, near_misses
from railhouse.landing.layout import Layout, folded
from railhouse.landing.signals import channel_name, is_about_a_person, key_of
from railhouse.settings import FeedSettings

_LOOKS_LIKE_AN_ID = re.compile(r"\d{4}|@")


class NotThisFeedError(FileRefusedError):
    """The table shows no sign of the feed, like a workbook's sheet of notes."""


class HeaderFinder:
    def __init__(self, feed: Feed, settings: FeedSettings) -> None:
        self._feed, self._settings = feed, settings
        self._ignored = {folded(header) for header in settings.ignore}
        mapped = {folded(header) for headers in settings.columns.values() for header in headers}
        # Our own name still serves, unless the settings give that header another meaning.
        self._spellings = {
            name: [
                *settings.columns.get(name, []),
                *(own for own in (name, *column.aliases) if folded(own) not in mapped),
            ]
            for name, column in feed.by_name.items()
        }
        self._known = {
            folded(part)
            for headers in self._spellings.values()
            for header in headers
            for part in (header, *header.split(" + "))
        }

    def is_plainly_header(self, row: Sequence[str], next_row: Sequence[str]) -> bool:
        """Spares most files the search through their first rows."""
        return len(row) == len(next_row) > 2 and self._has_required(_names_in(row))

    def _has_required(self, names: set[str]) -> bool:
        return all(names.intersection(map(folded, self._spellings[name])) for name in self._required())

    def _required(self) -> list[str]:
        named = {*self._feed.named_columns, *self._settings.named_columns}
        return [column.name for column in self._feed.columns if column.is_required and column.name not in named]

    def score(self, row: Sequence[str]) -> tuple[int, int]:
        """How much a row looks like the header: known names first, then sheer width."""
        names = _names_in(row)
        known = len(names & self._known)
        is_title = known == 1 and not self._feed.has_signals and any(map(_LOOKS_LIKE_AN_ID.search, row))
        return 0 if is_title else known, len(names) * _could_be_names(row)

    def best_row(self, rows: Sequence[Sequence[str]]) -> int:
        if not any(cell.strip() for row in rows for cell in row):
            raise NotThisFeedError(f"it is empty, or has no header in its first {limits.HEADER_SEARCH_ROWS} rows")
        best = max(range(len(rows)), key=lambda index: self.score(rows[index]))
        header = _names_in(rows[best])

        def is_header(names: set[str]) -> bool:
            return len(names & header) > max(1, len(names) / 2) and self._has_required(names)

        # A header may take several rows, but rows of data under it must not pass for titles.
        above = dropwhile(lambda names: not is_header(names), filter(None, map(_names_in, rows[:best])))
        if not all(map(is_header, above)):
            raise FileRefusedError("it has a second header with other columns; split the file there")
        return best

    def layout(self, row: Sequence[str]) -> Layout:
        header = [cell.strip() for cell in row]
        while header and not header[-1]:
            header.pop()
        limits.check_columns(len(header))
        places: dict[str, list[int]] = {}
        for position, cell in enumerate(header):
            places.setdefault(folded(cell), []).append(position)

        def locate(spellings: Sequence[str]) -> int | None:
            for spelling in spellings:
                found = places.get(folded(spelling), [])
                found = [position for position in found if header[position] == spelling] or found
                if len(found) > 1:
                    raise FileRefusedError(f"the header '{spelling}' appears {len(found)} times; keep one")
                if found:
                    return found[0]
            return None

        positions = {
            name: place
            for name, spellings in self._spellings.items()
            if (place := locate([s for s in spellings if folded(s) not in self._ignored])) is not None
        }
        second_parts = {}
        for name, spellings in self._spellings.items():
            for day, _, clock in (spelling.partition(" + ") for spelling in spellings if name not in positions):
                if clock and (at := locate([day])) is not None and (clock_at := locate([clock])) is not None:
                    positions[name], second_parts[name] = at, clock_at
        filters = {name: locate([name, *self._spellings.get(name, [])]) for name in self._settings.keep}
        used = {*positions.values(), *second_parts.values()}
        others = [at for at, cell in enumerate(header) if cell and at not in used and folded(cell) not in self._ignored]
        unused = [header[at] for at in others if at not in filters.values()]
        unused = self._safe_to_show(unused, matched=len(set(positions.values())), header=header)
        self._require(positions, filters, unused)
        signals = self._signals(header, others)
        left_out = [header[at] for at in others if at not in signals and at not in filters.values()]
        candidates = left_out if self._feed.channel_prefix else unused
        notes = list(near_misses(self._feed, self._settings, self._absent(positions), candidates))
        if self._feed.channel_prefix and not signals and left_out:
            notes.append(f"has no {self._feed.channel_prefix}_* channel; map yours in feeds.{self._feed.name}.columns")
        elif self._feed.has_signals and not self._feed.channel_prefix:
            notes += [f"'{cell}' seems to name a person, and was not read" for cell in left_out]
        return Layout(
            header=header,
            positions=positions,
            second_parts=second_parts,
            signals=signals,
            kept_values={at: self._settings.keep[name] for name, at in filters.items() if at is not None},
            numeric_positions=frozenset({*self._of_kinds(positions, NUMERIC_KINDS), *signals}),
            time_positions=self._of_kinds(positions, TIME_KINDS),
            unused_headers=left_out if self._feed.has_signals else unused,
            notes=notes,
        )

    def _of_kinds(self, positions: dict[str, int], kinds: Container[Kind]) -> frozenset[int]:
        return frozenset(at for name, at in positions.items() if self._feed.by_name[name].kind in kinds)

    def _signals(self, header: list[str], positions: list[int]) -> dict[int, str]:
        """The name of the signal at each position that has one."""
        if self._feed.channel_prefix:
            names = {at: name for at in positions if (name := self._channel(header[at]))}
        else:
            names = {at: header[at] for at in positions if self._feed.has_signals and not is_about_a_person(header[at])}
        by_key: dict[str, int] = {}
        for at, name in names.items():
            if by_key.setdefault(key_of(name), at) != at:
                raise FileRefusedError(f"the header '{name}' appears twice; keep one")
        return names

    def _channel(self, cell: str) -> str | None:
        """`acc_*: A_*` maps every header that begins with A_."""
        for ours, spellings in self._settings.columns.items():
            for theirs in spellings if self._feed.is_channel(ours) else ():
                if ours.endswith("*") and cell.casefold().startswith(start := theirs.rstrip("*").casefold()):
                    return channel_name(ours[:-1] + cell[len(start) :])
                if folded(theirs) == folded(cell):
                    return channel_name(ours)
        return channel_name(cell) if self._feed.is_channel(cell) else None

    def _safe_to_show(self, cells: list[str], matched: int, header: list[str]) -> list[str]:
        """A title or a row of data, taken for the header, must not bring a person's id into a message."""
        rows_have_times = any(column.is_required and column.kind is Kind.TIME for column in self._feed.columns)
        is_header = matched > 1 or (rows_have_times and len(header) > 2 and _could_be_names(header))
        if is_header or not self._feed.person_columns:
            return cells
        return [cell for cell in cells if not _LOOKS_LIKE_AN_ID.search(cell) and closest(folded(cell), self._known)]

    def _absent(self, positions: dict[str, int]) -> list[str]:
        return [name for name in self._spellings if name not in positions and name not in self._settings.constants]

    def _require(self, positions: dict[str, int], filters: dict[str, int | None], unused: list[str]) -> None:
        section = f"feeds.{self._feed.name}"
        missing = [
            name
            for name in self._absent(positions)
            if name in self._required() and self._feed.by_name[name].unless not in positions
        ]
        if missing or not positions:
            error = FileRefusedError if len(positions) > 1 else NotThisFeedError
            listed = ", ".join(described(name, self._settings, unused) for name in missing or self._spellings)
            raise error(f"missing required column {listed}; add a header, or map yours in {section}.columns")
        for name, place in filters.items():
            if place is None:
                raise FileRefusedError(
                    f"missing column {described(name, self._settings, unused)}, which {section}.keep names"
                )


def _names_in(row: Sequence[str]) -> set[str]:
    return {folded(cell) for cell in row[: limits.COLUMNS + 1]} - {""}


def _could_be_names(row: Sequence[str]) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    return len(cells) > 1 and not any(re.search(r"\d{2}|^\d|@", cell) for cell in cells)
