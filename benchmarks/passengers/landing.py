"""Landing tickets, beside a bare typed copy to Parquet: DuckDB's for CSV, and pandas' for workbooks."""

import shutil
import time
from pathlib import Path

import duckdb
import pandas as pd

from benchmarks.measuring import fresh_workspace
from railhouse.landing.arrow_types import typed_schema
from railhouse.landing.feeds.passengers import TICKETS
from railhouse.landing.land import land
from railhouse.settings import load_settings
from railhouse.storage import sql_text


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        shutil.rmtree(workspace.inbox / "passengers")
        started = time.perf_counter()
        peer = _bare_copy(workspace.inbox / "tickets", workspace.home / "copy.parquet")
        copied = time.perf_counter()
        entries = land(workspace, load_settings(workspace))
        ours, bare = time.perf_counter() - copied, copied - started
    own = [entry.rows_loaded for entry in entries if entry.feed == TICKETS.name]
    print(
        f"Landing {sum(own):,} rows from {len(own):,} files: {ours:.1f} s; {peer}: {bare:.1f} s; {ours / bare:.2f} "
        f"times as long"
    )


def _bare_copy(folder: Path, copy: Path) -> str:
    if workbooks := list(folder.glob("*.xlsx")):
        pd.concat(map(pd.read_excel, workbooks)).to_parquet(copy)
        return "pandas"
    types = [str(kind) for kind in duckdb.from_arrow(typed_schema(TICKETS).empty_table()).types]
    duckdb.sql(f"copy (from read_csv({sql_text(folder / '*.csv')}, types = {types})) to {sql_text(copy)}")
    return "DuckDB"
