"""How to read a feed's files."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from railhouse.landing.declarations import UNITS, Feed
from railhouse.settings.section import Section, require_known

_OF_CHANNELS = ("columns", "units")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ENDINGS = r"\.(?:csv|tsv|txt|gz|zip|parquet|xlsx)"

OneOrMore = Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value or ""])]


class FeedSettings(Section):
    columns: dict[str, OneOrMore] = Field(
        {}, description="Our column: your header, or a list of alternatives. One header may serve twice."
    )
    constants: dict[str, str] = Field({}, description="Our column: its value in files that lack it.")
    file_name: str | None = Field(
        None, description='For columns that are in the names of files: `"data_{run_id}.csv"`. `*` matches anything.'
    )
    values: dict[str, dict[str, str | None]] = Field(
        {}, description="Our column: your codes and what they mean. A code with no meaning becomes empty."
    )
    keep: dict[str, OneOrMore] = Field({}, description="Your header: the values of the rows to load.")
    ignore: OneOrMore = Field([], description="Your headers to leave out, even if they have one of our names.")
    units: dict[str, str] = Field({}, description="Our column: the unit that your files use.")
    encoding: str | None = Field(
        None, description="The legacy encoding to consider beside Unicode, in place of GB18030 and Windows-1252."
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = Field(
        None, description="`dmy`, `mdy` or `ymd`, for dates such as 01/02/2024. Else the file must show it."
    )
    decimal_mark: Literal[".", ","] | None = Field(
        None, description='`"."` or `","`, for numbers such as 1,234. Else the file must show it.'
    )
    channels: dict[str, Annotated[str, Field(pattern=r"^.+ [xyz]$")]] = Field(
        {},
        description="For DR-Train's samples, each channel's sensor and axis: `3: truck z` or `LRV4313/6: rear x`.",
    )
    sample_hz: float | None = Field(None, gt=0, description="For DR-Train's samples, their rate. By default 1651.6.")

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str) -> str:
        import chardet

        try:
            chardet.detect(b"", include_encodings=[encoding], empty_input_encoding=None, no_match_encoding=None)
        except ValueError:
            raise ValueError(f"unknown encoding '{encoding}'; examples are latin-1, gb18030 and cp1251") from None
        return encoding

    @property
    def named_columns(self) -> list[str]:
        return _PLACEHOLDER.findall(self.file_name or "")

    def named_by(self, path: str, /) -> dict[str, str]:
        """What `file_name` reads from the end of a path. An ending such as .csv may be left out of it."""
        parts = _PLACEHOLDER.split(self.file_name or "")
        literals = ["[^/]*?".join(map(re.escape, literal.split("*"))) for literal in parts[::2]]
        match = re.search(rf"(?i)(?:^|/){'([^/]+?)'.join(literals)}(?:{_ENDINGS})*$", path) if self.file_name else None
        return dict(zip(parts[1::2], match.groups(), strict=True)) if match else {}

    def check_against(self, feed: Feed) -> None:
        for section in ("columns", "constants", "values", "units"):
            names = [
                name for name in getattr(self, section) if section not in _OF_CHANNELS or not feed.is_channel(name)
            ]
            require_known(f"column in {feed.name}.{section}:", names, feed.by_name)
        require_known(f"column in {feed.name}.file_name:", self.named_columns, feed.by_name)
        if self.file_name and (not self.named_columns or len(set(self.named_columns)) < len(self.named_columns)):
            raise ValueError(f"{feed.name}.file_name: name each column once, in braces")
        for column in feed.columns:
            meanings = [*self.values.get(column.name, {}).values(), self.constants.get(column.name)]
            if column.choices:
                chosen = [meaning.casefold() for meaning in meanings if meaning]
                require_known(f"value for {feed.name}.{column.name}:", chosen, column.choices)
        for name, unit in self.units.items():
            stored_unit = feed.channel_unit if feed.is_channel(name) else feed.by_name[name].unit
            if stored_unit is None:
                raise ValueError(f"{feed.name}.units: '{name}' has no unit")
            require_known(f"unit in {feed.name}.units.{name}:", [unit], UNITS[stored_unit])
