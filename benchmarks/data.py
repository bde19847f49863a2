"""Simulated ticket exports of any size: a CSV file for each month, and the last day's held back."""

import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from railhouse.simulation import network
from railhouse.simulation.ticketing import FIRST_MONDAY, export_days, simulate_cohort

WEEKS = 52
HOUSEHOLDS = 20_000
# A Saturday, the kind of day on which most people set out.
LAST_DAY = FIRST_MONDAY.astype("datetime64[D]") + 7 * WEEKS - 2
LAST_DAY_FILE = "last_day.csv"


def exports(scratch: Path, tickets: int, seed: int) -> Path:
    """The folder of exports, written on first use."""
    folder = scratch / f"exports-{tickets}-{seed}"
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        _write(draft, tickets, seed)
        draft.rename(folder)
    return folder


def _write(folder: Path, tickets: int, seed: int) -> None:
    plain = arrow_csv.WriteOptions(quoting_style="none", quoting_header="none")
    with ExitStack() as stack:
        writers: dict[str, arrow_csv.CSVWriter] = {}

        def append(name: str, rows: pa.Table) -> None:
            if name not in writers:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                writers[name] = stack.enter_context(
                    arrow_csv.CSVWriter(folder / name, rows.schema, write_options=plain)
                )
            writers[name].write_table(rows)

        append("inbox/stations/stations.csv", network.stations())
        written = 0
        for number in count():
            cohort = simulate_cohort(seed, number, min(HOUSEHOLDS, tickets // 14 + 50), WEEKS)
            append("inbox/passengers/customers.csv", cohort.customers)
            day = export_days(cohort.tickets)
            month = day.astype("datetime64[M]")
            for each in np.unique(month[day < LAST_DAY]):
                rows = np.flatnonzero((month == each) & (day < LAST_DAY))
                append(f"inbox/tickets/{each}.csv", cohort.tickets.take(rows[np.argsort(day[rows], kind="stable")]))
            append(LAST_DAY_FILE, cohort.tickets.filter(day == LAST_DAY))
            written += int((day < LAST_DAY).sum())
            if written >= tickets:
                break
    (folder / "railhouse.yml").write_text(f"timezone: {network.TIMEZONE}\npassengers: {{forecasts: false}}\n")
