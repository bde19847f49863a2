"""Alignment and binning as one would write them in pandas and scipy, for the simulated files and their one line.

It does less than Railhouse: no ICP, reversals or clock lag, and one round of correlation.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.ndimage import median_filter
from scipy.signal import butter, correlate, sosfiltfilt
from scipy.spatial import KDTree

from railhouse.learning.task import Array
from railhouse.track.lines import in_space
from railhouse.track.stitching import stitch

AXES, WINDOW, REACH = ["x", "y", "z"], 200, 60


def run(inbox: Path, result: Path) -> None:
    ways = json.loads((inbox / "track_centrelines/network.geojson").read_text())["features"]
    line = stitch([np.array(way["geometry"]["coordinates"]) for way in ways])[0]
    corners = in_space(line[:, 1], line[:, 0])
    along = np.append(0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum())
    metres = np.arange(int(along[-1]))
    tree = KDTree(np.column_stack([np.interp(metres, along, axis) for axis in corners.T]))
    fixes = pd.concat(map(pd.read_csv, (inbox / "vehicle_positions").glob("*.csv"))).groupby("pass_id")

    def binned(path: Path, shift: Array) -> pd.DataFrame:
        samples, own = pd.read_parquet(path), fixes.get_group(path.stem)
        distance, chainage = tree.query(in_space(own["latitude"].to_numpy(), own["longitude"].to_numpy()))
        fixed_at, sampled_at = (
            pd.to_datetime(each["recorded_at"]).dt.as_unit("us").astype("int64") for each in (own, samples)
        )
        placed = np.interp(
            sampled_at, fixed_at[distance < 100], median_filter(chainage[distance < 100], 5, mode="nearest")
        )
        high_pass = butter(2, 0.3, "highpass", fs=1600, output="sos")
        energy = pd.DataFrame({f"energy_{axis}": sosfiltfilt(high_pass, samples[f"{axis}_mps2"]) ** 2 for axis in AXES})
        return energy.groupby((placed + np.interp(placed, metres, shift)).astype(int)).mean().reindex(metres)

    frames = []
    for direction in ("up", "down"):
        paths = sorted((inbox / "accelerations").glob(f"*-{direction}.parquet"))
        profiles = [np.sqrt(binned(path, 0 * metres)["energy_z"].fillna(0).to_numpy()) for path in paths]
        reference, starts = np.mean(profiles, axis=0), np.arange(REACH, len(metres) - WINDOW - REACH, WINDOW // 2)
        for path, profile in zip(paths, profiles, strict=True):
            pieces = ((reference[at - REACH : at + WINDOW + REACH], profile[at : at + WINDOW]) for at in starts)
            shifts = [correlate(wide, own - own.mean(), "valid").argmax() - REACH for wide, own in pieces]
            bins = binned(path, np.interp(metres, starts + WINDOW / 2, median_filter(shifts, 3)))
            frames.append(
                bins.join(bins.rolling(25, 1, center=True).mean().add_prefix("smoothed_"))
                .dropna()
                .assign(pass_id=path.stem)
            )
    pd.concat(frames).to_parquet(result)


if __name__ == "__main__":
    run(*map(Path, sys.argv[1:]))
