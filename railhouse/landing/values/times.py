"""Times in any usual spelling, to microseconds in UTC."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.landing.values.conventions import Evidence
from railhouse.landing.values.time_shapes import MONTHS, match_shape

Integers = NDArray[np.int64]

TIME = pa.timestamp("us")
DATE_ORDERS = frozenset({"dmy", "mdy", "ymd"})
SECOND, DAY = 10**6, 86_400 * 10**6
UNREADABLE = np.iinfo(np.int64).min
# An earlier year is a slip, and would stretch every relation's time scale.
EARLIEST, LATEST = (np.datetime64(day, "us").astype(np.int64) for day in ("1900-01-01", "9999-12-31T23:59:59.999999"))
SPREADSHEET_EPOCH_DAY = -25_569
FAR_FUTURE_DAYS = 730
_EAST_ASIAN = [
    (r"[年년] ?(\d+)[月월] ?(\d+)[日일] ?", r"-\1-\2 "),
    (r"[时時分](\d)", r":\1"),
    (r"[分秒]$", ""),
    (r"上午 ?([\d:]+)", r"\1 am"),
    (r"下午 ?([\d:]+)", r"\1 pm"),
]
_DIGITS_TO_NINES = bytes.maketrans(b"012345678", b"9" * 9)


def parse_times(text: pa.Array, zone: str, date_order: str, line_numbers: Integers) -> tuple[pa.Array, Evidence]:
    text = _with_ascii_dates(text.fill_null(""))
    _, offsets, data = text.buffers()
    starts = np.frombuffer(offsets, np.int32)[text.offset : text.offset + len(text)]
    data = bytes(data or b"")
    shapes = pa.StringArray.from_buffers(
        len(text), offsets, pa.py_buffer(data.translate(_DIGITS_TO_NINES)), offset=text.offset
    ).dictionary_encode()
    shape_of_row = shapes.indices.to_numpy()
    rows_by_shape = np.split(np.argsort(shape_of_row, kind="stable"), np.cumsum(np.bincount(shape_of_row))[:-1])

    instants, evidence = np.full(len(text), UNREADABLE), Evidence()
    for shape, rows in zip(shapes.dictionary.to_pylist(), rows_by_shape, strict=True):
        if len(shape) < 64 and (match := match_shape(shape)):
            characters = np.lib.stride_tricks.sliding_window_view(np.frombuffer(data, np.uint8), len(shape))
            fields = _Fields(match, characters[starts[rows]])
            own = fields.instants(zone, date_order, evidence, line_numbers[rows])
            instants[rows] = _without_far_future(own) if fields.could_be_another_form else own
    return _typed(instants), evidence


def _without_far_future(instants: Integers) -> Integers:
    """Except the last day of 9999, a usual placeholder."""
    is_far = instants > datetime.now(UTC).timestamp() * SECOND + FAR_FUTURE_DAYS * DAY
    return np.where(is_far & (instants < LATEST - 2 * DAY), UNREADABLE, instants)


def convert_times(times: pa.Array, zone: str) -> pa.Array:
    """For cells that are dates or times already."""
    micros = times.cast(TIME, safe=False).cast(pa.int64()).fill_null(UNREADABLE).to_numpy()
    return _typed(micros if getattr(times.type, "tz", None) else _to_utc(micros, zone))


def local_dates(times: pa.Array, zone: str) -> pa.Array:
    encoded = times.dictionary_encode()
    days = (time.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).date() for time in encoded.dictionary.to_pylist())
    return pa.array(days, pa.date32()).take(encoded.indices)


def unfolded(times: pa.Array, zone: str) -> pa.Array:
    """In a log, a step back within the hour that clocks repeat is the start of its second round."""
    micros, hour = times.cast(pa.int64()).fill_null(UNREADABLE).to_numpy().copy(), 3600 * SECOND
    steps = np.diff(micros)
    for at in np.flatnonzero((steps <= -hour // 3) & (steps > -hour) & (micros[1:] >= EARLIEST)) + 1:
        before = micros[at - 1]
        if at > 1 and steps[at - 2] >= 0 and _repeats(before, zone) and _repeats(micros[at], zone):
            # The second round ends where the rows leave that hour.
            end = at + np.argmax(np.append((steps[at:] < 0) | (micros[at + 1 :] >= (before // hour + 1) * hour), True))
            micros[at : end + 1] += hour
    return _typed(micros)


def _repeats(micros: int, zone: str) -> bool:
    return datetime.fromtimestamp(min(micros, int(LATEST) - 2 * DAY) / SECOND + 3600, ZoneInfo(zone)).fold == 1


def _with_ascii_dates(text: pa.Array) -> pa.Array:
    if pc.all(pc.string_is_ascii(text)).as_py():
        return text
    for pattern, replacement in _EAST_ASIAN:
        text = pc.replace_substring_regex(text, pattern, replacement)
    return pc.ascii_rtrim_whitespace(text)


def _typed(instants: Integers) -> pa.Array:
    # The last day of 9999, a usual placeholder, would overflow in another time zone.
    return pa.array(np.minimum(instants, LATEST - DAY), TIME, mask=(instants < EARLIEST) | (instants > LATEST + DAY))


class _Fields:
    """Values of one shape, as a row of characters each."""

    def __init__(self, shape: re.Match[str], characters: NDArray[np.uint8]) -> None:
        self._shape, self._characters = shape, characters
        self._parts = {name: part for name, part in shape.groupdict().items() if part}

    @property
    def could_be_another_form(self) -> bool:
        """2024013118 is a time in 2034 as epoch seconds, and 240105120000 one in 2401 as yyyymmddhhmm."""
        return "epoch" in self._parts or "serial" in self._parts or self._shape[0] == "9" * 12

    def instants(self, zone: str, date_order: str, evidence: Evidence, line_numbers: Integers) -> Integers:
        if "epoch" in self._parts:
            return np.asarray(self._number("epoch") * np.int64(SECOND) + self._microseconds())
        if "serial" in self._parts:
            fraction = self._number("day_fraction") / 10 ** self._width("day_fraction")
            # Spreadsheets write too few digits for anything finer than a second.
            seconds = np.round((self._number("serial") + SPREADSHEET_EPOCH_DAY + fraction) * 86_400)
            return _to_utc(seconds.astype(np.int64) * SECOND, zone)
        if "first" in self._parts:
            readings = self._days_by_order()
            evidence.observe(readings, line_numbers)
            days = readings[date_order]
        else:
            month = MONTHS[self._parts["month_name"]] if "month_name" in self._parts else self._number("month")
            days = _days(self._year("year"), np.asarray(month), self._number("day"))
        seconds = days * 86_400 + self._seconds_of_day() - self._offset_seconds()
        clock = np.nan_to_num(seconds).astype(np.int64) * SECOND + self._microseconds()
        clock = np.where(np.isnan(seconds), UNREADABLE, clock)
        return clock if "zone" in self._parts else _to_utc(clock, zone)

    def _width(self, name: str) -> int:
        return len(self._parts.get(name, ""))

    def _number(self, name: str) -> Integers:
        number = np.zeros(len(self._characters), np.int64)
        for position in range(*self._shape.span(name)) if name in self._parts else ():
            number *= 10
            number += self._characters[:, position] & 15
        return number

    def _year(self, name: str) -> Integers:
        year = self._number(name)
        if self._width(name) == 2:
            return np.where(year < 69, 2000, 1900) + year
        return year

    def _days_by_order(self) -> dict[str, NDArray[np.float64]]:
        first, middle, last_year = self._number("first"), self._number("middle"), self._year("last")
        return {
            "dmy": _days(last_year, middle, first),
            "mdy": _days(last_year, first, middle),
            "ymd": _days(self._year("first"), middle, self._number("last")),
        }

    def _seconds_of_day(self) -> NDArray[np.float64]:
        hour, minute, second = self._number("hour"), self._number("minute"), self._number("second")
        is_sound = (minute < 60) & (second < 60)
        if "half" in self._parts:
            is_sound &= hour <= 12
            hour = hour % 12 + 12 * (self._parts["half"] == "p")
        seconds = 3600 * hour + 60 * minute + second
        return np.where(is_sound & (seconds <= 86_400), seconds, np.nan)

    def _microseconds(self) -> Integers:
        return np.asarray(self._number("fraction") * 10 ** (9 - self._width("fraction")) // 1000)

    def _offset_seconds(self) -> NDArray[np.float64] | float:
        if "sign" not in self._parts:
            return 0.0
        hour, minute = self._number("zone_hour"), self._number("zone_minute")
        sign = -1 if self._parts["sign"] == "-" else 1
        return np.where((hour <= 14) & (minute < 60), sign * (3600 * hour + 60 * minute), np.nan)


_MONTH_STARTS = np.arange("1900-01", "10000-02", dtype="datetime64[M]").astype("datetime64[D]").astype(np.int64)


def _days(year: Integers, month: Integers, day: Integers) -> NDArray[np.float64]:
    """Days since 1970, NaN for a date that does not exist."""
    index = np.clip(12 * (year - 1900) + month - 1, 0, len(_MONTH_STARTS) - 2)
    days = _MONTH_STARTS[index] + day - 1
    return np.where(
        (year >= 1900) & (month >= 1) & (month <= 12) & (day >= 1) & (days < _MONTH_STARTS[index + 1]), days, np.nan
    )


def _to_utc(clock: Integers, zone: str) -> Integers:
    """A time that the clocks pass twice is taken as the first; one that they skip keeps the earlier offset."""
    if zone == "UTC":
        return clock
    day = pa.array(np.clip(clock, EARLIEST, LATEST - DAY) // DAY).dictionary_encode()
    at_ends = np.array([[_offset(zone, (d + end) * 1440) for end in (0, 1)] for d in day.dictionary.to_pylist()])
    rows = day.indices.to_numpy()
    offsets = at_ends[rows, 0]
    on_changing_day = np.flatnonzero((at_ends[:, 0] != at_ends[:, 1])[rows])
    offsets[on_changing_day] = [_offset(zone, minute) for minute in (clock[on_changing_day] // (60 * SECOND)).tolist()]
    return np.where((clock < EARLIEST) | (clock > LATEST), UNREADABLE, clock - offsets * SECOND)


@lru_cache(maxsize=2**16)
def _offset(zone: str, local_minute: int) -> int:
    offset = ZoneInfo(zone).utcoffset(datetime(1970, 1, 1) + timedelta(minutes=local_minute))
    return int((offset or timedelta()).total_seconds())
