"""Simulated ticket exports of any size, in several shapes. The last day's file is held back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from benchmarks.workspaces import written_once
from railhouse.simulation import network
from railhouse.simulation.ticketing import FIRST_MONDAY, export_days, simulate_cohort

HOUSEHOLDS = 20_000
LAST_DAY_FILE = "last_day.csv"
ROWS_A_SMALL_FILE = 400


def _by_month(days: np.ndarray, written: int) -> np.ndarray:
    return days.astype("datetime64[M]")


@dataclass(frozen=True)
class Shape:
    # From the rows' days and the count of rows before them, the name of each one's file.
    files: Callable[[np.ndarray, int], np.ndarray] = _by_month
    weeks: int = 52
    is_skewed: bool = False
    is_in_workbooks: bool = False


SHAPES = {
    "monthly": Shape(),
    "one_file": Shape(lambda days, written: np.zeros(len(days), int)),
    "small_files": Shape(lambda days, written: (written + np.arange(len(days))) // ROWS_A_SMALL_FILE),
    "workbooks": Shape(is_in_workbooks=True),
    "ten_years": Shape(weeks=520),
    "skewed": Shape(is_skewed=True),
}


def exports(scratch: Path, tickets: int, seed: int, shape: str) -> Path:
    write = partial(_write, tickets=tickets, seed=seed, shape=SHAPES[shape])
    return written_once(scratch / f"tickets-{shape}-{tickets}-{seed}", write)


def _write(folder: Path, tickets: int, seed: int, shape: Shape) -> None:
    plain = {
        has_header: arrow_csv.WriteOptions(include_header=has_header, quoting_style="none", quoting_header="none")
        for has_header in (True, False)
    }
    for name, rows in _files(tickets, seed, shape):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("ab") as file:
            arrow_csv.write_csv(rows, file, plain[file.tell() == 0])
    for path in list(folder.glob("inbox/tickets/*.csv")) if shape.is_in_workbooks else []:
        _save_as_workbook(path)
    (folder / "railhouse.yml").write_text(f"timezone: {network.TIMEZONE}\npassengers: {{forecasts: false}}\n")


def _files(tickets: int, seed: int, shape: Shape) -> Iterator[tuple[str, pa.Table]]:
    # A Saturday, the kind of day on which most people set out.
    last_day, written = FIRST_MONDAY.astype("datetime64[D]") + 7 * shape.weeks - 2, 0
    yield "inbox/stations/stations.csv", network.stations()
    for number in count():
        if written >= tickets:
            return
        households = min(HOUSEHOLDS, tickets // 12 + 1) * 52 // shape.weeks
        cohort = simulate_cohort(seed, number, households, shape.weeks)
        yield "inbox/passengers/customers.csv", cohort.customers
        rows = _skewed(cohort.tickets) if shape.is_skewed else cohort.tickets
        days = export_days(rows)
        yield LAST_DAY_FILE, rows.filter(days == last_day)
        kept = np.flatnonzero(days < last_day)[: tickets - written]
        kept = kept[np.argsort(days[kept], kind="stable")]
        names, firsts = np.unique(shape.files(days[kept], written), return_index=True)
        for name, own in zip(names, np.split(kept, firsts[1:]), strict=True):
            yield f"inbox/tickets/{name}.csv", rows.take(own)
        written += len(kept)


def _skewed(rows: pa.Table) -> pa.Table:
    """A fifth of the tickets have one stand-in for an unknown passenger. A third have one reseller, and one order."""
    place = np.arange(len(rows))
    for name, every in {"passenger_id": 5, "purchaser_id": 3, "order_id": 3}.items():
        rows = rows.set_column(
            rows.column_names.index(name), name, pc.if_else(place % every == 0, f"any-{name}", rows[name])
        )
    return rows


def _save_as_workbook(path: Path) -> None:
    ids = dict.fromkeys(["passenger_id", "purchaser_id", "origin_station_id", "destination_station_id"], pa.string())
    rows = arrow_csv.read_csv(path, convert_options=arrow_csv.ConvertOptions(column_types=ids))
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in [rows.column_names, *zip(*rows.to_pydict().values(), strict=True)]:
        sheet.append(row)
    workbook.save(path.with_suffix(".xlsx"))
    path.unlink()
