"""The Parquet files that one landed file becomes: its rows, its rejections and its ids."""

import os
import shutil
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cached_property, partial
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from railhouse.landing.conversion import Findings
from railhouse.landing.declarations import Feed
from railhouse.landing.drafts import Drafter
from railhouse.landing.erasures import Erasures
from railhouse.landing.inbox import InboxFile
from railhouse.landing.ledger import Entry
from railhouse.landing.stored_form import StoredFiles
from railhouse.parallel import process_pool
from railhouse.settings import Settings
from railhouse.storage import OFFLINE, put_in_place, read_parquet_sql, sql_text
from railhouse.workspace import Workspace

WORKERS = min(os.cpu_count() or 1, 8)
SMALL_FILE_BYTES, SECONDS_A_SMALL_FILE, WORKBOOK_BYTES_A_SECOND = 8 * 2**20, 0.02, 300_000
SECONDS_WORTH_PROCESSES = 1


def python_seconds(file: InboxFile) -> float:
    """Roughly the work that only processes can share. Large files land one at a time, which bounds the memory."""
    if file.size > SMALL_FILE_BYTES:
        return 0
    return SECONDS_A_SMALL_FILE + file.name.lower().endswith(".xlsx") * file.size / WORKBOOK_BYTES_A_SECOND


def stored_files(workspace: Workspace, entry: Entry) -> StoredFiles:
    folder = workspace.landing / entry.feed
    id_maps = workspace.private / "id_maps" / entry.feed
    return StoredFiles(folder / entry.stored_name, folder / "rejected" / entry.stored_name, id_maps / entry.stored_name)


class Store:
    def __init__(
        self, workspace: Workspace, settings: Settings, secret: str, erasures: Erasures, on_rows: Callable[[int], None]
    ) -> None:
        self._workspace, self._on_rows = workspace, on_rows
        # Drafts hold real ids, and what a killed build left there is of no use.
        self._scratch = workspace.private / "drafts"
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._scratch.mkdir()
        memory = f"{settings.memory_gb / 2}GB"
        self._database = duckdb.connect(
            config={**OFFLINE, "memory_limit": memory, "temp_directory": str(self._scratch / "spill")}
        )
        self._drafter, self._python_seconds = Drafter(self._scratch, settings, secret, erasures), 0.0

    def close(self) -> None:
        if self._python_seconds > SECONDS_WORTH_PROCESSES:
            self._pool.shutdown(cancel_futures=True)
        self._database.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    @cached_property
    def _pool(self) -> Executor:
        return process_pool(WORKERS)

    def start_draft(self, file: InboxFile, feed: Feed, entry: Entry) -> Callable[[], Findings]:
        """Call the result to finish it."""
        self._python_seconds += (seconds := python_seconds(file))
        if seconds and self._python_seconds > SECONDS_WORTH_PROCESSES:
            return self._pool.submit(self._drafter.draft, file.path, feed, entry).result
        return partial(self._drafter.draft, file.path, feed, entry, self._on_rows)

    def drop_draft(self, entry: Entry) -> None:
        for path in self._drafter.paths(entry):
            path.unlink(missing_ok=True)

    def keep_draft(self, feed: Feed, entry: Entry) -> None:
        """The files count only once the ledger names them, so their order does not matter."""
        stored, drafts = stored_files(self._workspace, entry), self._drafter.paths(entry)
        put_in_place(drafts.rows, stored.rows)
        if entry.rows_rejected:
            put_in_place(drafts.rejections, stored.rejections)
        if feed.person_columns:
            put_in_place(self._without_repeats(drafts.id_map), stored.id_map)

    def _without_repeats(self, id_map: Path) -> Path:
        """Each block of rows lists an id once."""
        if pq.read_metadata(id_map).num_row_groups <= 1:
            return id_map
        distinct = self._scratch / "distinct.parquet"
        self._database.execute(f"copy (select distinct * from {read_parquet_sql([id_map])}) to {sql_text(distinct)}")
        return distinct

    def is_whole(self, feed: Feed, entry: Entry) -> bool:
        stored = stored_files(self._workspace, entry)
        needed = {stored.rows: True, stored.rejections: entry.rows_rejected, stored.id_map: feed.person_columns}
        return all(_is_complete(path) for path, is_needed in needed.items() if is_needed)

    def remove(self, entry: Entry) -> None:
        for path in stored_files(self._workspace, entry):
            path.unlink(missing_ok=True)


def _is_complete(parquet: Path) -> bool:
    try:
        with parquet.open("rb") as file:
            file.seek(-4, os.SEEK_END)
            return file.read() == b"PAR1"
    except OSError:
        return False
