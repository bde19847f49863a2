"""The vocabulary in which feeds are declared."""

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


NUMERIC_KINDS = frozenset({Kind.INTEGER, Kind.NUMBER, Kind.MONEY})

# For each unit that columns are stored in, what one of the files' units is worth.
UNITS = {"km": {"km": 1.0, "m": 0.001, "mi": 1.609344}}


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
    # Words, in lower case, that say the same as an empty cell.
    blanks: tuple[str, ...] = ()
    # Whether rows come as they were logged, so that their order tells apart the hour that clocks repeat.
    is_in_order: bool = False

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
    file_names: FileNames | None = None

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
    def template(self) -> str:
        return ",".join(self.by_name) + "\n"
