"""Signals: the columns of a log that no declaration names. Each may hold numbers, codes or both."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import pyarrow as pa

_ROLES = (
    "driver|drv|passenger|purchaser|crew|staff|employee|conductor|operator|user|person|personnel|engineer|technician"
    "|fahrer|lokführer|tf|personal|conducteur|maquinista"
)
_IDS = "id|uid|no|nr|num|number|nummer|name|surname|code|key|badge|card|login|phone|mobile|email|licen[cs]e|pin"
_PERSON = re.compile(
    rf"\b(train|co)?({_ROLES})s?(\b.*\b)?({_IDS})\b|\b({_IDS}) (of )?({_ROLES})\b|^(train |co )?({_ROLES})( \d)?$"
    r"|(司机|驾驶员|乘务员|操作员|员工)\d?(.?[号码名卡]| ?id|$)|工号|姓名|身份证|手机号"
)


@lru_cache(maxsize=8192)
def is_about_a_person(header: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])|[\W_]+", " ", unicodedata.normalize("NFKC", header))
    return bool(_PERSON.search(spaced.strip().casefold()))


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """Stands for the name in SQL. Case and spaces do not count, but di1_12 is not di11_2."""
    plain = re.sub(r"[\s_]+", "_", unicodedata.normalize("NFKC", name).casefold())
    return hashlib.sha256(plain.encode()).hexdigest()[:12]


@lru_cache(maxsize=8192)
def channel_name(header: str) -> str:
    """Acc Body-Y and accBodyY are both acc_body_y."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|^(?i:acc)(?=\d)", r"\g<0> ", unicodedata.normalize("NFKC", header))
    return "_".join(re.findall(r"[^\W_]+", spaced.casefold()))


def number_field(key: str) -> pa.Field:
    """NaN where the cell is not a number, and null where the file has no such column."""
    return pa.field(f"number_{key}", pa.float64())


def text_field(key: str) -> pa.Field:
    """The cell as written. Stored only where some cells are words or codes."""
    return pa.field(f"text_{key}", pa.string())


@dataclass
class SignalProfile:
    """What one signal's cells are like."""

    name: str
    cells: int = 0
    # Cells such as 0x1F, 2A and 007, and cells that are neither such codes nor numbers.
    codes: int = 0
    words: int = 0
    has_fractions: bool = False

    def add(self, later: "SignalProfile") -> None:
        self.cells += later.cells
        self.codes += later.codes
        self.words += later.words
        self.has_fractions |= later.has_fractions

    @property
    def has_text(self) -> bool:
        return self.codes + self.words > 0

    @property
    def is_coded(self) -> bool:
        """A few words among numbers, such as ERR or FFFF, are bad readings and not codes."""
        return (self.codes > self.cells / 10 and not self.has_fractions) or self.codes + self.words > self.cells / 2


def signal_fields(profiles: Mapping[str, SignalProfile]) -> list[pa.Field]:
    return [*map(number_field, profiles), *(text_field(key) for key, profile in profiles.items() if profile.has_text)]
