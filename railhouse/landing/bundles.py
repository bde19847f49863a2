"""Copies of small landed files, joined in the build folder. Each model would otherwise open every one of them."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import duckdb

from railhouse.landing.feeds import FEEDS
from railhouse.landing.inbox import size_in, stamp_of
from railhouse.landing.sources import Files, Sources, rows_sql
from railhouse.storage import replacing, sql_text

SMALL_BYTES, FILES_A_BUNDLE = 2**16, 64


def bundled(database: duckdb.DuckDBPyConnection, sources: Sources, folder: Path) -> Sources:
    """The same rows. Real ids are never copied."""
    feeds = {
        name: source._replace(paths=list(_paths(database, source, folder)))
        for name, source in sources.items()
        if name in FEEDS
    }
    for outdated in set(folder.glob("*")) - {path for source in feeds.values() for path in source.paths}:
        outdated.unlink()
    return sources | feeds


def _paths(database: duckdb.DuckDBPyConnection, source: Files, folder: Path) -> Iterator[Path]:
    """In the order of landing, so that a new file changes no bundle."""
    waiting: dict[Path, str] = {}
    for path in source.paths:
        if size_in(stamp := stamp_of(path)) > SMALL_BYTES:
            yield path
            continue
        waiting[path] = stamp
        if len(waiting) == FILES_A_BUNDLE:
            bundle = folder / f"{hashlib.sha256(ascii(waiting).encode()).hexdigest()[:32]}.parquet"
            # A damaged file must fail only the models that read it.
            if not bundle.exists():
                with suppress(duckdb.Error), replacing(bundle) as draft:
                    rows = rows_sql(database, source._replace(paths=list(waiting)))
                    database.execute(f"copy ({rows}) to {sql_text(draft)} (format parquet)")
            yield from [bundle] if bundle.exists() else waiting
            waiting = {}
    yield from waiting
