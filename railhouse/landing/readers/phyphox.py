"""Exports of the phone app phyphox: its zip of CSV files, or that zip unpacked."""

import io
import re
import zipfile
from pathlib import Path, PurePosixPath

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.settings import FeedSettings

CLOCK = "meta/time.csv"
_FIXES = {"latitude": r"latitude", "longitude": r"longitude", "speed_mps": r"(velocity|speed) \(m/s\)"}
_SAMPLES = {f"{axis}_mps2": rf"((linear )?acceleration )?{axis} \(m/s" for axis in "zxy"}


def fixes(path: Path, name: str, settings: FeedSettings) -> pa.Table | None:
    return _read(path, name, _FIXES, "location")


def samples(path: Path, name: str, settings: FeedSettings) -> pa.Table | None:
    if (rows := _read(path, name, _SAMPLES, "acceleration")) is None:
        return None
    # A phone that does not lie flat has gravity, and so the vertical, on another axis.
    pulls = {
        axis: abs(np.nanmean(rows[axis].to_numpy())) for axis in _SAMPLES if axis in rows.column_names and len(rows)
    }
    vertical = next((axis for axis, pull in pulls.items() if pull > 7), "z_mps2")
    return rows.rename_columns([{vertical: "z_mps2", "z_mps2": vertical}.get(each, each) for each in rows.column_names])


def _read(path: Path, name: str, wanted: dict[str, str], what: str) -> pa.Table | None:
    own = PurePosixPath(name)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            members = {
                member: zipfile.Path(archive, member)
                for member in sorted(archive.namelist())
                if member.endswith(".csv")
            }
            clock = next((file for member, file in members.items() if member.endswith(CLOCK)), None)
            return _table(list(members.values()), clock, own.stem, wanted, what)
    clock_file = path.parent / CLOCK
    return _table(
        [path], clock_file if clock_file.exists() else None, own.parent.name or path.parent.name, wanted, what
    )


def _table(
    files: list[zipfile.Path] | list[Path],
    clock: zipfile.Path | Path | None,
    pass_id: str,
    wanted: dict[str, str],
    what: str,
) -> pa.Table | None:
    headers = {file: header for file in files if (header := _header(file))[0] == "time (s)"}
    # Other loggers have such a header too, and the settings can map theirs.
    if not headers or not (
        clock or any(_place(header, r"(linear )?acceleration . \(m|latitude \(°") for header in headers.values())
    ):
        return None
    first = next(iter(wanted.values()))
    # The experiment "Acceleration with g" may come with a file of gravity alone, under the same headers.
    fitting = [file for file, header in headers.items() if _place(header, first) and "gravity" not in file.name.lower()]
    if not fitting:
        raise FileRefusedError(f"it is a phyphox export without {what}; put the whole zip in both feeds' folders")
    if clock is None:
        raise FileRefusedError(f"it is a phyphox export without its {CLOCK}, which dates it; put in the whole zip")
    rows, events = _numbers(fitting[0]), _numbers(clock)
    is_start = np.array(events.column(0).to_pylist()) == "START"
    starts, epochs = (events.column(at).to_numpy()[is_start] for at in (1, 2))
    elapsed = rows.column(0).to_numpy()
    # The experiment's clock stops during a pause.
    since = (np.searchsorted(starts, elapsed, "right") - 1).clip(0)
    micros = pa.array(((epochs[since] + elapsed - starts[since]) * 1e6).round(), from_pandas=True).cast(pa.int64())
    found = {
        column: rows.column(at) for column, pattern in wanted.items() if (at := _place(headers[fitting[0]], pattern))
    }
    known = {"pass_id": pa.repeat(pass_id, len(rows)), "recorded_at": micros.cast(pa.timestamp("us", "UTC"))}
    return pa.table(known | {column: values.cast(pa.float64()) for column, values in found.items()})


def _place(header: list[str], pattern: str) -> int:
    return next((at for at, cell in enumerate(header) if re.match(pattern, cell)), 0)


def _header(file: zipfile.Path | Path) -> list[str]:
    with file.open("rb") as stream:
        line = stream.readline(4096).decode("utf-8-sig", errors="replace")
    return [cell.strip('" \r\n').lower() for cell in re.split("[,;\t]", line)]


def _numbers(file: zipfile.Path | Path) -> pa.Table:
    """The app offers three separators, and decimal commas with two of them."""
    with file.open("rb") as stream:
        content = limits.whole(stream)
    header, _, body = content[:4096].partition(b"\n")
    delimiter = max(",;\t", key=lambda mark: header.count(mark.encode()))
    decimal_point = "," if delimiter != "," and re.search(rb"\d,\d", body) else "."
    options = arrow_csv.ParseOptions(delimiter=delimiter), arrow_csv.ConvertOptions(decimal_point=decimal_point)
    return arrow_csv.read_csv(io.BytesIO(content), None, *options)
