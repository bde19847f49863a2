"""A time zone as a table, so that SQL shows local times by the same rules that landing read them with."""

from bisect import bisect_left
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa

DAY = 86_400
FIRST_DAY, END_DAY = ((date(year, 1, 1) - date(1970, 1, 1)).days for year in (1900, 2100))


def utc_offsets(timezone: str) -> pa.Table:
    zone = ZoneInfo(timezone)

    def offset(second: int) -> float:
        return (datetime.fromtimestamp(second, zone).utcoffset() or timedelta()).total_seconds()

    def moment_of_change(start: int) -> int:
        return start + bisect_left(range(start, start + DAY), True, key=lambda second: offset(second) != offset(start))

    days = np.arange(FIRST_DAY, END_DAY, dtype=np.int32)
    at_midnight = np.array([offset(day * DAY) for day in range(FIRST_DAY, END_DAY + 1)], np.int64)
    before, after = at_midnight[:-1], at_midnight[1:]
    changes_at = np.zeros(len(days), np.int64)
    for index in np.flatnonzero(before != after):
        changes_at[index] = moment_of_change(int(days[index]) * DAY)
    return pa.table(
        {
            "utc_date": pa.array(days).cast(pa.date32()),
            "offset_seconds": before,
            "changes_at_utc": pa.array(changes_at, pa.timestamp("s"), mask=before == after).cast(pa.timestamp("us")),
            "later_offset_seconds": after,
        }
    )
