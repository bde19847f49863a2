"""The DR-Train archive (Liu et al., 2019). Written from descriptions of its format, and not from its files."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.settings import FeedSettings

SAMPLE_HZ = 1651.6
CHANNELS = {"1": "truck x", "2": "truck y", "3": "truck z", "4": "front_cab z", "5": "rear_cab z"}
MATLAB_EPOCH_DAY = 719_529
# File number, then date, root index, pass of the day, region and direction, and then a channel.
_NAME = re.compile(r"(?:^|/)\d+_(?P<pass>\d{8}_\d+_\d+_\d+_\d)(?:_(?P<channel>\d+))?[^/]*$")


def layout(path: Path, name: str, settings: FeedSettings) -> pa.Table | None:
    """Its reference tracks have no header."""
    match = re.search(r"(region\d+_(?:in|out)bound)\.csv$", name)
    with path.open("rb") as file:
        if not match or not file.read(1).isdigit():
            return None
    rows = arrow_csv.read_csv(path, arrow_csv.ReadOptions(column_names=["chainage_m", "latitude", "longitude"]))
    return rows.append_column("line_id", pa.repeat(match[1], len(rows)))


def fixes(path: Path, name: str, settings: FeedSettings) -> pa.Table | None:
    if (matrix := _variable(path, "save_var_gps", "accelerations")) is None:
        return None
    vehicle, pass_id, _ = _named(path, name)
    longitude, latitude, _, speed_kmh, day = matrix.T if matrix.shape[1] == 5 else matrix
    milliseconds = pa.array(((day - MATLAB_EPOCH_DAY) * 86_400_000).round(), from_pandas=True).cast(pa.int64())
    columns = {
        "recorded_at": milliseconds.cast(pa.timestamp("ms", "UTC")),
        "latitude": latitude,
        "longitude": longitude,
    }
    known = {"pass_id": pass_id} | ({"vehicle_id": vehicle} if vehicle else {})
    return pa.table(
        columns | {"speed_mps": speed_kmh / 3.6} | {key: pa.repeat(value, len(day)) for key, value in known.items()}
    )


def samples(path: Path, name: str, settings: FeedSettings) -> pa.Table | None:
    """They have no clock, so they count from the start of 1970. Alignment starts them at their pass's first fix."""
    if (matrix := _variable(path, "save_var", "vehicle_positions")) is None:
        return None
    vehicle, pass_id, channel = _named(path, name)
    channels = settings.channels or CHANNELS
    if not (meaning := channels.get(f"{vehicle}/{channel}") or channels.get(channel)):
        raise FileRefusedError(
            f"channel {channel} is not in feeds.accelerations.channels; add it, as in {channel}: truck z"
        )
    sensor, _, axis = meaning.rpartition(" ")
    values = matrix.ravel()
    micros = (np.arange(len(values)) * 1e6 / (settings.sample_hz or SAMPLE_HZ)).astype(np.int64)
    columns = {"recorded_at": pa.array(micros, pa.timestamp("us", "UTC")), f"{axis}_mps2": values}
    return pa.table(columns | {"pass_id": pa.repeat(pass_id, len(values)), "sensor_id": pa.repeat(sensor, len(values))})


def _named(path: Path, name: str) -> tuple[str, str, str]:
    if not (match := _NAME.search(name)):
        raise FileRefusedError("it is not named as DR-Train's MAT files are, such as 1_20140911_1_1_5_1_3.mat")
    vehicle = "".join(re.findall(r"LRV\d+", f"{path.parent.as_posix()}/{name}")[-1:])
    return vehicle, "_".join(filter(None, [vehicle, match["pass"]])), match["channel"] or ""


def _variable(path: Path, variable: str, other_feed: str) -> np.ndarray | None:
    with path.open("rb") as file:
        if not (start := file.read(10)).startswith(b"MATLAB"):
            return None
    if start == b"MATLAB 7.3":
        import h5py

        with h5py.File(path) as content:
            if variable in content:
                limits.check_whole(content[variable].nbytes)
                return np.atleast_2d(content[variable][()]).T.astype(np.float64)
    else:
        from scipy.io import loadmat, whosmat

        for name, shape, _ in whosmat(path):
            if name == variable:
                limits.check_whole(8 * int(np.prod(shape)))
                return np.asarray(loadmat(path, variable_names=[variable])[variable], np.float64)
    raise FileRefusedError(f"it has no variable {variable}; it may belong in inbox/{other_feed}")
