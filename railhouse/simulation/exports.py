"""The simulated railway's files, as untidy as a real operator's."""

import csv
import gzip
import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pyarrow as pa

from railhouse.simulation import network
from railhouse.simulation.card_exports import card_files
from railhouse.simulation.formats import parquet, plain_csv
from railhouse.simulation.recorder_exports import SECTIONS, Timetable
from railhouse.simulation.response_exports import response_files
from railhouse.simulation.ticketing import FIRST_MONDAY, export_days, simulate_cohort
from railhouse.simulation.track_exports import Railway

WEEKS = 104
HOUSEHOLDS = 2_500
HOUSEHOLDS_A_COHORT = 20_000
TRAINS, FLEET_DAYS = 20, 365
TRACK_METRES = 3000
SECTION_RUNS = 1500

SETTINGS = f"""\
timezone: {network.TIMEZONE}
feeds:
  tickets:
    # The old sales system's names and codes.
    columns: {{passenger_id: Customer No, departed_at: Departure, arrived_at: Arrival}}
    values: {{status: {{OK: valid, R: refunded, C: cancelled}}}}
safety:
  # This operator looks at the track well before the standard's 0.6.
  unloading_limit: 0.25
"""


def write_exports(home: Path, scale: float, seed: int, line_scale: float | None = None) -> None:
    for write in export_writers(home, scale, seed, line_scale):
        write()


def export_writers(home: Path, scale: float, seed: int, line_scale: float | None = None) -> list[Callable[[], None]]:
    """None needs another, and the slowest is first. By default, the line grows with the root of the scale."""
    others = (_write_fleet_exports, _write_driving_exports, write_passenger_exports)
    line = partial(_write_line_exports, home, line_scale or scale**0.5, seed)
    return [line, *(partial(write, home, scale, seed) for write in others)]


def _write_line_exports(home: Path, scale: float, seed: int) -> None:
    railway = Railway(seed, 100 * max(10, round(TRACK_METRES / 100 * scale)))
    save(home / "inbox", railway.files())
    surveyed_on = max(railway.surveyed)
    save(home / "inbox", response_files(seed, surveyed_on, railway.surveyed[surveyed_on], railway.metres // 2))


def _write_fleet_exports(home: Path, scale: float, seed: int) -> None:
    save(home / "inbox", card_files(seed, max(2, round(TRAINS * scale)), FLEET_DAYS))


def _write_driving_exports(home: Path, scale: float, seed: int) -> None:
    save(home / "inbox", Timetable(seed, round(SECTION_RUNS * scale), tuple(SECTIONS), labelled_share=0.2).files())


def write_passenger_exports(home: Path, scale: float, seed: int) -> None:
    households = round(HOUSEHOLDS * scale)
    files = {
        "railhouse.yml": SETTINGS.encode(),
        "inbox/stations/stations.csv": _csv(_rows(network.stations())).encode("cp1252"),
        "inbox/city_distances/distances.xlsx": _workbook("Distances by rail", network.city_distances()),
    }
    save(home, files.items())
    for number, first in enumerate(range(0, households, HOUSEHOLDS_A_COHORT)):
        cohort = simulate_cohort(seed, number, min(HOUSEHOLDS_A_COHORT, households - first), WEEKS)
        region = f"region_{number + 1}"
        save(home / "inbox/passengers", [(f"{region}.csv", _customers(cohort.customers))])
        save(home / "inbox/tickets" / region, _ticket_files(cohort.tickets).items())


def save(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _ticket_files(tickets: pa.Table) -> dict[str, bytes]:
    """A file for each month, in the style of whichever system made it."""
    days = export_days(tickets)
    months = days.astype("datetime64[M]")
    is_exported = days < FIRST_MONDAY + np.timedelta64(WEEKS, "W")
    styles: list[tuple[str, Callable[[pa.Table], bytes]]] = [
        ("csv", _old_system),
        ("csv", _with_slips),
        ("csv.gz", lambda rows: gzip.compress(plain_csv(rows), compresslevel=1, mtime=0)),
        ("parquet", parquet),
        ("zip", _zipped),
    ]
    files = {}
    for index, month in enumerate(np.unique(months[is_exported])):
        suffix, style = styles[index] if index < len(styles) else ("csv", plain_csv)
        files[f"{month}.{suffix}"] = style(tickets.filter(is_exported & (months == month)))
    last_name = max(files)
    return files | {f"sent_again/{last_name}": files[last_name]}


def _with_slips(rows: pa.Table) -> bytes:
    """Ends with a row that has no date, a booking for a mistyped year, and a line cut short."""
    slips = [
        "S1,000000000099,0010,0020,unknown,,,,,6.8,28,second,counter,false,valid,",
        "S2,000000000099,0010,0020,2204-02-12 08:20:00,,,,,6.8,28,second,counter,false,valid,",
        "S3,000000000099,00",
    ]
    return plain_csv(rows) + "\n".join(slips).encode()


def _old_system(rows: pa.Table) -> bytes:
    def spelt(value: Any) -> Any:
        if isinstance(value, bool):
            return "ja" if value else "nein"
        if isinstance(value, float):
            return f"{value:.2f}".replace(".", ",")
        if isinstance(value, datetime):
            return f"{value:%d.%m.%Y %H:%M:%S}"
        return {"valid": "OK", "refunded": "R", "cancelled": "C"}.get(value, value)

    names = {"passenger_id": "Customer No", "departed_at": "Departure", "arrived_at": "Arrival"}
    header, *body = _rows(rows)
    lines = [["Ticket sales"], [], [names.get(name, name.replace("_", " ").title()) for name in header]]
    return _csv([*lines, *([spelt(value) for value in row] for row in body)], ";").encode("utf-8-sig")


def _customers(rows: pa.Table) -> bytes:
    words = {True: "Yes", False: "No"}
    spelt = ([words[value] if isinstance(value, bool) else value for value in row] for row in _rows(rows))
    return _csv(spelt, "\t").encode("utf-16")


def _zipped(rows: pa.Table) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo("tickets.csv"), plain_csv(rows), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _workbook(title: str, rows: pa.Table) -> bytes:
    workbook, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    for row in [[title], [], *_rows(rows)]:
        sheet.append(row)
    workbook.save(content)
    return content.getvalue()


def _rows(table: pa.Table) -> list[Sequence[Any]]:
    return [table.column_names, *zip(*(column.to_pylist() for column in table.columns), strict=True)]


def _csv(rows: Iterable[Sequence[Any]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()
