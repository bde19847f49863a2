"""The vocabulary in which feeds are declared."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    ID = "identifier"
    PERSON = "person id"
    TEXT = "text"
    CHOICE = "choice"
    BOOLEAN = "yes or no"
    INTEGER = "whole number"
    NUMBER = "number"
    MONEY = "money"
    TIME = "time"
    DATE = "date"


NUMERIC_KINDS = frozenset({Kind.INTEGER, Kind.NUMBER, Kind.MONEY})
TIME_KINDS = frozenset({Kind.TIME, Kind.DATE})

# For each unit that columns are stored in, what one of the files' units is worth.
UNITS = {
    "km": {"km": 1.0, "m": 0.001, "mi": 1.609344},
    "m": {"m": 1.0, "km": 1000.0, "ft": 0.3048, "mi": 1609.344},
    "mm": {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4},
    "kN": {"kN": 1.0, "N": 0.001, "kgf": 0.00980665, "tf": 9.80665, "lbf": 0.004448222, "kip": 4.448222},
    "kPa": {"kPa": 1.0, "bar": 100.0, "MPa": 1000.0, "psi": 6.894757},
    "t": {"t": 1.0, "kg": 0.001, "short ton": 0.90718474, "long ton": 1.0160469},
    "s": {"s": 1.0, "min": 60.0},
    "m/s": {"m/s": 1.0, "km/h": 1 / 3.6, "mph": 0.44704, "kn": 1852 / 3600},
    "m/s2": {"m/s2": 1.0, "g": 9.80665, "mg": 0.00980665},
}


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    description: str
    is_required: bool = False
    unit: str | None = None
    bounds: tuple[float, float] = (-1e13, 1e13)
    # Each choice, with its other usual spellings.
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Person ids of one population share their keys, whichever column they are in.
    population: str = "passenger"
    # The key that stands for an erased person, where an empty cell would mean the person before.
    nobody: int | None = None
    # Words, in lower case, that say the same as an empty cell.
    blanks: tuple[str, ...] = ()
    # Whether rows come as they were logged, so that their order tells apart the hour that clocks repeat.
    is_in_order: bool = False
    # Other usual headers, such as those of GTFS.
    aliases: tuple[str, ...] = ()
    # A required column is not needed by a row that has this one.
    unless: str | None = None

    @property
    def landed_name(self) -> str:
        return self.name.removesuffix("_id") + "_key" if self.kind is Kind.PERSON else self.name


@dataclass(frozen=True)
class FileNames:
    """What a feed's file names can say, for rows that do not say it themselves."""

    form: str
    columns: tuple[str, ...]
    read: Callable[[str], dict[str, str]]


@dataclass(frozen=True)
class Feed:
    name: str
    domain: str
    description: str
    columns: tuple[Column, ...]
    # Whether every other column of a file is kept too, as a signal.
    has_signals: bool = False
    # Or only those whose names begin so, which are all in one unit.
    channel_prefix: str | None = None
    channel_unit: str | None = None
    file_names: FileNames | None = None
    # Further kinds of file that it reads, by their names in readers/formats.py.
    formats: tuple[str, ...] = ()
    # Whether instruments write it: very many rows, with numbers that hardly repeat.
    is_dense: bool = False

    def is_channel(self, name: str) -> bool:
        """acc_body, Acc Body and accBody are, but accuracy is not."""
        return bool(
            self.channel_prefix and re.match(rf"(?i:{self.channel_prefix})([\W_]+\S|\d|[A-Z](?![A-Z]{{2}}))", name)
        )

    @property
    def named_columns(self) -> tuple[str, ...]:
        return self.file_names.columns if self.file_names else ()

    @property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def person_columns(self) -> list[Column]:
        return [column for column in self.columns if column.kind is Kind.PERSON]

    @property
    def time_column(self) -> Column | None:
        """The one that dates a row."""
        return next((column for column in self.columns if column.kind in TIME_KINDS), None)

    @property
    def template(self) -> str:
        return ",".join(self.by_name) + "\n"
