"""Landing tickets, beside a bare typed copy to Parquet: DuckDB's for CSV, and pandas' for workbooks.

The fastest reader of workbooks is timed too after `pip install python-calamine`.
"""

import shutil
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from timeit import timeit

import duckdb
import pandas as pd

from benchmarks.workspaces import fresh_workspace
from railhouse.landing.arrow_types import typed_schema
from railhouse.landing.feeds.passengers import TICKETS
from railhouse.landing.land import land
from railhouse.landing.ledger import Entry
from railhouse.settings import load_settings
from railhouse.storage import sql_text


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        shutil.rmtree(workspace.inbox / "passengers")
        peers = _bare_copies(workspace.inbox / "tickets", workspace.home / "copy.parquet")
        theirs = {name: _seconds(copy) for name, copy in peers.items()}
        entries: list[Entry] = []
        ours = _seconds(lambda: entries.extend(land(workspace, load_settings(workspace))))
    own = [entry.rows_loaded for entry in entries if entry.feed == TICKETS.name]
    print(f"Landing {sum(own):,} rows from {len(own):,} files: {ours:.1f} s")
    for name, seconds in theirs.items():
        print(f"  {ours / seconds:.2f} times as long as {name}: {seconds:.1f} s")


def _seconds(work: Callable[[], object]) -> float:
    return timeit(work, "import gc; gc.enable()", number=1)


def _bare_copies(folder: Path, copy: Path) -> dict[str, Callable[[], object]]:
    def with_pandas(engine: str) -> None:
        pd.concat(pd.read_excel(path, engine=engine) for path in folder.glob("*.xlsx")).to_parquet(copy)

    if any(folder.glob("*.xlsx")):
        engines = ["openpyxl", *["calamine"] * bool(find_spec("python_calamine"))]
        return {f"pandas with {engine}": partial(with_pandas, engine) for engine in engines}
    types = [str(kind) for kind in duckdb.from_arrow(typed_schema(TICKETS).empty_table()).types]
    query = f"copy (from read_csv({sql_text(folder / '*.csv')}, types = {types})) to {sql_text(copy)}"
    return {"DuckDB": partial(duckdb.sql, query)}
