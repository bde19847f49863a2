"""Where a table's columns are, and when two headers are one name."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Layout:
    """Where things are in one table."""

    header: list[str]
    positions: dict[str, int]
    # Where a time is in two columns, the position of its time of day. The same for kilometres and their metres.
    second_parts: dict[str, int]
    signals: dict[int, str]
    kept_values: dict[int, list[str]]
    numeric_positions: frozenset[int]
    time_positions: frozenset[int]
    unused_headers: list[str]
    notes: list[str]

    @property
    def width(self) -> int:
        return len(self.header)

    @property
    def read_positions(self) -> list[int]:
        return [*self.positions.values(), *self.second_parts.values(), *self.signals]


@lru_cache(maxsize=8192)
def folded(header: str) -> str:
    """'Ticket ID', 'ticket_id' and 'ticketId' are one name."""
    plain = unicodedata.normalize("NFKC", header).casefold()
    return _NOT_LETTER_OR_DIGIT.sub("", plain) or plain.strip()
