"""Removing what is listed as erased from everything that is stored. Each step can be done again."""

import re
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from railhouse.landing.erasures import HOLDS_SOMEONE_ERASED, WITHDRAWN, Erasures
from railhouse.landing.feeds import FEEDS
from railhouse.landing.ledger import Entry, Ledger
from railhouse.landing.removal import holds_any, remove_people, rewrite, row_count
from railhouse.landing.store import stored_files
from railhouse.learning.registry import Registry
from railhouse.settings import load_settings
from railhouse.settings.schema import TASK_DOMAINS
from railhouse.spark.building import tables_folder
from railhouse.storage import OFFLINE, read_parquet_sql
from railhouse.workspace import Workspace

_STORED_NAME = re.compile(r"\.?[0-9a-f]{32}-[0-9a-f]{12}\.parquet(\.draft)?")


def finish_erasures(workspace: Workspace) -> None:
    """The caller holds the workspace's lock, and publishes next."""
    erasures = Erasures.load(workspace)
    if not erasures.is_unfinished:
        return
    with closing(Ledger(workspace)) as ledger:
        for entry in ledger.entries():
            _purge_file(workspace, ledger, entry, erasures)
        loaded = [entry for entry in ledger.entries() if entry.status == "loaded"]
        ledger.set_fact("erasures", str(len(erasures)))
    # With withdrawn files go any that a killed build left, which the ledger never named.
    for path in set(_stored(workspace)) - {path for entry in loaded for path in stored_files(workspace, entry)}:
        path.unlink()
    _purge_registry(workspace, erasures, loaded)
    # A database keeps deleted rows in its free blocks.
    for folder in (
        tables_folder(workspace, load_settings(workspace)),
        workspace.build,
        workspace.private / "drafts",
        workspace.report,
    ):
        if folder.exists():
            _empty(folder)
    replace(erasures, is_unfinished=False).save(workspace)


def _purge_file(workspace: Workspace, ledger: Ledger, entry: Entry, erasures: Erasures) -> None:
    feed, files = FEEDS[entry.feed], stored_files(workspace, entry)
    if erasures.is_withdrawn(entry.feed, entry.content_hash):
        ledger.forget_signals(entry)
        ledger.record(entry.unloaded("refused", WITHDRAWN))
    elif entry.status == "loaded" and feed.person_columns:
        if is_held := holds_any(files, erasures.keys):
            notes = {*(entry.notes or "").splitlines(), HOLDS_SOMEONE_ERASED}
            ledger.record(entry := replace(entry, notes="\n".join(sorted(notes))))
        remove_people(files, feed, erasures, is_held)
        if gone := entry.rows_loaded - row_count(files.rows):
            ledger.record(
                replace(entry, rows_loaded=entry.rows_loaded - gone, rows_left_out=entry.rows_left_out + gone)
            )


def _stored(workspace: Workspace) -> Iterator[Path]:
    """Only files that are named as landing names them, since its folder may be shared."""
    for folder in (root / feed for root in (workspace.landing, workspace.private / "id_maps") for feed in FEEDS):
        yield from (path for path in folder.rglob("*") if _STORED_NAME.fullmatch(path.name))


def _purge_registry(workspace: Workspace, erasures: Erasures, loaded: list[Entry]) -> None:
    registry = Registry(workspace)
    for run in registry.runs():
        for feed, files in erasures.files.items():
            is_its_domain = TASK_DOMAINS.get(run.task) == FEEDS[feed].domain
            if is_its_domain and any(landed <= run.trained_at <= withdrawn for landed, withdrawn in files.values()):
                registry.retire(run)
    stored = [(FEEDS[entry.feed], stored_files(workspace, entry)) for entry in loaded]
    known = {
        "passenger_key": ("person_key", [files.id_map for feed, files in stored if feed.person_columns]),
        "train_id": ("train_id", [files.rows for feed, files in stored if "train_id" in feed.by_name]),
    }
    for path in registry.score_files():
        if path.suffix != ".parquet":
            path.unlink()
    for column, (source, paths) in known.items():
        with_column = [path for path in registry.score_files() if column in pq.read_schema(path).names]
        if with_column and len(unknown := _unknown(with_column, column, paths, source)):
            for path in with_column:
                _remove_rows(path, column, unknown)


def _unknown(scores: list[Path], column: str, landed: list[Path], source: str) -> pa.Array:
    """Whom the scores are about, though nothing that is landed is."""
    known = f"except select {source} from {read_parquet_sql(landed)}" if landed else ""
    with duckdb.connect(config=OFFLINE) as database:
        unknown = database.sql(f"select distinct {column} from {read_parquet_sql(scores)} {known}")
        return unknown.to_arrow_table().column(0).combine_chunks()


def _remove_rows(path: Path, column: str, values: pa.Array) -> None:
    rewrite(path, lambda rows: rows.filter(pc.invert(pc.is_in(rows[column], values))))


def _empty(folder: Path) -> None:
    """The folder itself may be a link to another disk."""
    for path in folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
