"""Landing tickets, beside DuckDB's bare typed copy from CSV to Parquet."""

import shutil
import time
from pathlib import Path

import duckdb

from benchmarks.measuring import fresh_workspace
from railhouse.landing.feeds.passengers import TICKETS
from railhouse.landing.land import land
from railhouse.landing.rows import typed_schema
from railhouse.settings import load_settings
from railhouse.storage import sql_text


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        shutil.rmtree(workspace.inbox / "passengers")
        types = [str(kind) for kind in duckdb.from_arrow(typed_schema(TICKETS).empty_table()).types]
        files, copy = sql_text(workspace.inbox / "tickets/*.csv"), sql_text(workspace.home / "copy.parquet")
        started = time.perf_counter()
        duckdb.sql(f"copy (from read_csv({files}, types = {types})) to {copy}")
        copied = time.perf_counter()
        entries = land(workspace, load_settings(workspace))
        ours, bare = time.perf_counter() - copied, copied - started
    rows = sum(entry.rows_loaded for entry in entries if entry.feed == TICKETS.name)
    print(f"Landing {rows:,} rows: {ours:.1f} s; DuckDB's bare copy: {bare:.1f} s; ratio {ours / bare:.2f}")
