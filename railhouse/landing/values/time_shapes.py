"""The spellings of a time that are understood.

A shape is a spelling with 9 for every digit, such as 99/99/9999 99:99. A column has few shapes,
so each is matched once, and says where the fields are in all of its values.
"""

import re
from functools import lru_cache

_ENGLISH_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
MONTHS = {name[:length]: number for number, name in enumerate(_ENGLISH_MONTHS, start=1) for length in (3, 4, 9)}

_ZONE = r"(?: ?(?P<zone>(?:z|utc|gmt)?(?:(?P<sign>[+-])(?P<zone_hour>99?)(?::?(?P<zone_minute>99))?)|z|utc|gmt))?"
_FRACTION = r"(?:[.,](?P<fraction>9{1,9}))?"
_CLOCK = (
    rf"(?:(?:t|,? +|_|:)(?P<hour>99?)[:.h](?P<minute>99)(?:[:.](?P<second>99){_FRACTION})?"
    rf"(?: ?(?P<half>[ap])\.? ?m\.?)?{_ZONE})?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_MONTH_NAME = r"(?P<month_name>[a-z]{3,9})\.?"
_ORDINAL = r"(?:st|nd|rd|th)?"

_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"(?P<year>9999)[-/.] ?(?P<month>99?)[-/.] ?(?P<day>99?){_CLOCK}",
        rf"(?P<first>99?)[-/.] ?(?P<middle>99?)[-/.] ?(?P<last>9999|99?){_CLOCK}",
        rf"{_WEEKDAY}(?P<day>99?){_ORDINAL}\.?[-/ ]?{_MONTH_NAME},?[-/ ]?(?P<year>9999|99){_CLOCK}",
        rf"{_WEEKDAY}{_MONTH_NAME} +(?P<day>99?){_ORDINAL},? (?P<year>9999){_CLOCK}",
        rf"{_WEEKDAY}{_MONTH_NAME} +(?P<day>99?){_CLOCK} (?P<year>9999)",
        rf"(?P<year>9999)[-/ ]{_MONTH_NAME}[-/ ](?P<day>99?){_CLOCK}",
        rf"(?P<year>9999)(?P<month>99)(?P<day>99){_CLOCK}",
        rf"(?P<year>9999)(?P<month>99)(?P<day>99)[t _]?(?P<hour>99)(?P<minute>99)(?:(?P<second>99){_FRACTION})?{_ZONE}",
        rf"(?P<epoch>9{{9,10}}){_FRACTION}",
        r"(?P<epoch>9{10})(?P<fraction>999|9{6}|9{9})(?:\.9+)?",
        r"(?P<serial>9{5})(?:[.,](?P<day_fraction>9{1,18}))?",
    )
]


@lru_cache(maxsize=4096)
def match_shape(shape: str) -> re.Match[str] | None:
    for pattern in _SHAPES:
        match = pattern.fullmatch(shape.lower())
        if match and match.groupdict().get("month_name", "may") in MONTHS:
            return match
    return None
