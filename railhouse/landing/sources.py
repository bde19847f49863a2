"""Showing landing to dbt, as the schema `landing` of the build database."""

import hashlib
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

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
    "id_map": "Person ids and their keys, once for each file that has them. Never published.",
}
_TEXT, _COUNT = pa.string(), pa.int64()
_FILES = pa.schema(
    dict.fromkeys(["feed", "path", "content_hash", "status", "reason", "encoding", "unused_columns", "notes"], _TEXT)
    | dict.fromkeys(["file_number", "rows_loaded", "rows_rejected", "rows_left_out"], _COUNT)
    | {"is_in_inbox": pa.bool_(), "has_old_settings": pa.bool_(), "landed_at": pa.timestamp("us")}
)


def create_sources(
    database: duckdb.DuckDBPyConnection, workspace: Workspace, settings: Settings, entries: list[Entry]
) -> None:
    def table(name: str, rows: pa.Table) -> None:
        database.register("rows_to_copy", rows)
        database.execute(f"create or replace table landing.{name} as from rows_to_copy")

    def view(name: str, schema: pa.Schema, paths: list[Path], is_ragged: bool = False) -> None:
        if lost := next((path for path in paths if not path.exists()), None):
            raise RailhouseError(f"{lost} is missing. Restore it from a backup, or put its file back in the inbox.")
        empty = database.from_arrow(schema.empty_table())
        nulls = ", ".join(f"null::{kind} as {column}" for column, kind in zip(empty.columns, empty.types, strict=True))
        columns = dict(zip(empty.columns, empty.types, strict=True)) if is_ragged else {}
        rows = f"from {read_parquet_sql(paths, columns)}" if paths else f"select {nulls} where false"
        database.execute(f"create or replace view landing.{name} as {rows}")

    loaded = [(entry, stored_files(workspace, entry)) for entry in entries if entry.status == "loaded"]
    database.execute("create schema if not exists landing")
    table("settings", settings_row(settings, entries))
    table("utc_offsets", utc_offsets(settings.timezone))
    files = [asdict(entry) | {"landed_at": datetime.fromisoformat(entry.landed_at)} for entry in entries]
    table("files", pa.Table.from_pylist(files, _FILES))
    for name, rows in registry_tables(workspace, settings).items():
        table(name, rows)
    for feed in FEEDS.values():
        own, fields = [entry for entry, _ in loaded if entry.feed == feed.name], list[pa.Field]()
        if feed.has_signals:
            signals, fields = catalogue(workspace, own)
            table(f"{feed.name}_signals", signals)
        view(feed.name, landed_schema(feed, fields), [stored_files(workspace, e).rows for e in own], feed.has_signals)
    view("rejected_rows", STORED_REJECTIONS, [stored.rejections for entry, stored in loaded if entry.rows_rejected])
    view("id_map", ID_MAP, [stored.id_map for entry, stored in loaded if FEEDS[entry.feed].person_columns])
    counts = (f"select file_number, count(*) as row_count from landing.{name} group by 1" for name in FEEDS)
    database.execute(f"create or replace view landing.row_counts as {' union all '.join(counts)}")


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
        for section in settings.sections().values()
        if section is not settings.schedule
        for name, value in section
    }
    # Whatever can change a result for an unchanged landed row. Incremental models start afresh when it changes.
    definitions = (
        code_digest(),
        settings.model_dump_json(exclude={"as_of", "memory_gb", "schedule"}),
        [entry.stored_name for entry in entries if entry.has_old_settings],
    )
    general = {
        "timezone": [settings.timezone],
        "as_of": pa.array([settings.as_of], pa.date32()),
        "definitions_digest": [hashlib.sha256(repr(definitions).encode()).hexdigest()],
    }
    return pa.table(general | thresholds)
