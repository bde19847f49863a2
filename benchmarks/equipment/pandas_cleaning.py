"""The paper's section 4.1 as one would write it in pandas. It knows the simulated files' form, and only that."""

import hashlib
import re
import sys
from pathlib import Path

import pandas as pd

KEY = ["train_id", "cab", "channel", "recorded_at"]


def clean(folder: Path, result: Path) -> None:
    seen, frames = set(), []
    for path in sorted(folder.rglob("*.csv"), key=lambda path: path.stat().st_mtime_ns):
        content = path.read_bytes()
        if (digest := hashlib.md5(content).digest()) not in seen:
            seen.add(digest)
            title_rows = int(not content.startswith(b"recorded_at"))
            frame = pd.read_csv(path, encoding="gbk", skiprows=title_rows, nrows=content.count(b"\n") - title_rows - 1)
            _, number, cab = re.split("[-_]", path.name)[:3]
            frames.append(frame.assign(train_id=f"EMU-{number}", cab=cab))
    logs = pd.concat(frames, ignore_index=True)
    frames.clear()
    logs["recorded_at"] = pd.to_datetime(logs["recorded_at"])
    logs = logs.drop_duplicates(KEY, keep="last")

    signals = logs.columns.difference([*KEY, "fault_type"])
    is_bad = logs[signals].isna()
    is_out_of_range = ~logs["psu_supply_v"].between(18, 30) & ~is_bad["psu_supply_v"]
    logs["psu_supply_v_raw"] = logs["psu_supply_v"].where(is_out_of_range)
    logs.loc[is_out_of_range, "psu_supply_v"] = 24
    days = logs.groupby(["train_id", "cab", logs["recorded_at"].dt.floor("D")])
    for signal in signals[is_bad.any()]:
        logs[f"{signal}_is_missing"] = is_bad[signal]
        logs[signal] = logs[signal].fillna(days[signal].transform(lambda values: values.mode().min()))
    logs.to_parquet(result)


if __name__ == "__main__":
    clean(*map(Path, sys.argv[1:]))
