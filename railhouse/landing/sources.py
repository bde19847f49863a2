"""Showing landing to dbt, as the schema `landing` of the build's engine."""

import hashlib
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import duckdb
import pyarrow as pa

from railhouse.errors import RailhouseError
from railhouse.landing.feeds import FEEDS
from railhouse.landing.ledger import Entry
from railhouse.landing.pseudonyms import ID_MAP
from railhouse.landing.signal_catalogue import catalogue
from railhouse.landing.store import stored_files
from railhouse.landing.stored_form import STORED_REJECTIONS, landed_schema
from railhouse.landing.utc_offsets import utc_offsets
from railhouse.learning.sources import registry_tables
from railhouse.project import code_digest
from railhouse.settings import Settings
from railhouse.settings.schema import OPERATIONAL
from railhouse.storage import read_parquet_sql
from railhouse.workspace import Workspace

OTHER_SOURCES = {
    "settings": "One row: the validated settings, with each domain's under their own names.",
    "utc_offsets": "One row for each day from 1900 to 2099, with the workspace's offset from UTC.",
    "files": "The ledger: one row for each file that was offered.",
    "row_counts": "One row for each landed file, counted in its Parquet.",
    "rejected_rows": "One row for each row that could not be read.",
    "equipment_logs_signals": "One row for each signal. Its cells are in number_<key> and, if it has text, text_<key>.",
    "vehicle_responses_signals": "One row for each acc_* channel. Its cells are in number_<key>.",
    "champions": "One row for each registered model that could serve. None while training is asked for.",
    "issues": "One row for each task and month in which it issued scores, with the first day that it did.",
    "issued_days": "One row for each day that a daily task has issued scores for.",
    "id_map": "Person ids and their keys, for each file that has them. Never published.",
}
_TEXT, _COUNT = pa.string(), pa.int64()
_FILES = pa.schema(
    dict.fromkeys(["feed", "path", "content_hash", "status", "reason", "encoding", "unused_columns", "notes"], _TEXT)
    | dict.fromkeys(["file_number", "rows_loaded", "rows_rejected", "rows_left_out"], _COUNT)
    | {"is_in_inbox": pa.bool_(), "has_old_settings": pa.bool_(), "landed_at": pa.timestamp("us")}
)


ROW_COUNTS = " union all ".join(
    f"select file_number, count(*) as row_count from landing.{name} group by 1" for name in FEEDS
)


class Files(NamedTuple):
    schema: pa.Schema
    paths: list[Path]
    # Whether a file may lack some of the columns.
    is_ragged: bool = False


Sources = dict[str, pa.Table | Files]


def sources_of(workspace: Workspace, settings: Settings, entries: list[Entry]) -> Sources:
    """All but `row_counts`, which is a query on the others."""
    loaded = [(entry, stored_files(workspace, entry)) for entry in entries if entry.status == "loaded"]
    files = [asdict(entry) | {"landed_at": datetime.fromisoformat(entry.landed_at)} for entry in entries]
    sources = registry_tables(workspace, settings) | {
        "settings": settings_row(settings, entries),
        "utc_offsets": utc_offsets(settings.timezone),
        "files": pa.Table.from_pylist(files, _FILES),
        "rejected_rows": Files(STORED_REJECTIONS, [stored.rejections for each, stored in loaded if each.rows_rejected]),
        "id_map": Files(ID_MAP, [stored.id_map for each, stored in loaded if FEEDS[each.feed].person_columns]),
    }
    for feed in FEEDS.values():
        own, fields = {stored.rows: entry for entry, stored in loaded if entry.feed == feed.name}, list[pa.Field]()
        if feed.has_signals:
            sources[f"{feed.name}_signals"], fields = catalogue(workspace, list(own.values()))
        sources[feed.name] = Files(landed_schema(feed, fields), list(own), feed.has_signals)
    for path in (path for source in sources.values() if isinstance(source, Files) for path in source.paths):
        if not path.exists():
            raise RailhouseError(f"{path} is missing. Restore it from a backup, or put its file back in the inbox.")
    return sources


def create_sources(database: duckdb.DuckDBPyConnection, sources: Sources) -> None:
    database.execute("create schema if not exists landing")
    for name, source in sources.items():
        if isinstance(source, Files):
            database.execute(f"create or replace view landing.{name} as {rows_sql(database, source)}")
        else:
            database.register("rows_to_copy", source)
            database.execute(f"create or replace table landing.{name} as from rows_to_copy")
    database.execute(f"create or replace view landing.row_counts as {ROW_COUNTS}")


def rows_sql(database: duckdb.DuckDBPyConnection, source: Files) -> str:
    empty = database.from_arrow(source.schema.empty_table())
    columns = dict(zip(empty.columns, empty.types, strict=True))
    if source.paths:
        return f"from {read_parquet_sql(source.paths, columns if source.is_ragged else {})}"
    return f"select {', '.join(f'null::{kind} as {column}' for column, kind in columns.items())} where false"


def settings_row(settings: Settings, entries: list[Entry]) -> pa.Table:
    kinds: dict[object, pa.DataType] = {
        int: pa.int64(),
        int | None: pa.int64(),
        float: pa.float64(),
        float | None: pa.float64(),
        bool: pa.bool_(),
    }
    thresholds = {
        name: pa.array([value], kinds.get(type(section).model_fields[name].annotation, pa.string()))
        for title, section in settings.sections().items()
        if title not in OPERATIONAL
        for name, value in section
    }
    # Whatever can change a result for an unchanged landed row. Incremental models start afresh when it changes.
    definitions = (
        code_digest(),
        settings.model_dump_json(exclude={"as_of", *OPERATIONAL}),
        [entry.stored_name for entry in entries if entry.has_old_settings],
    )
    general = {
        "timezone": [settings.timezone],
        "as_of": pa.array([settings.as_of], pa.date32()),
        "definitions_digest": [hashlib.sha256(repr(definitions).encode()).hexdigest()],
    }
    return pa.table(general | thresholds)
