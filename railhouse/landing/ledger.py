"""The record of every file that was offered. A file has landed once its entry is committed here."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from typing import Literal

from railhouse.errors import RailhouseError
from railhouse.landing.signals import SignalProfile
from railhouse.workspace import Workspace

# Covers this database, the Parquet files beside it and how pseudonyms are made. See docs/architecture.md.
FORMAT_VERSION = 1


@dataclass
class Entry:
    feed: str
    path: str
    content_hash: str
    # Of two files, the one with the higher number is the later.
    file_number: int
    # ISO 8601, in UTC.
    landed_at: str
    status: Literal["loaded", "duplicate", "refused"] = "refused"
    reason: str | None = None
    rows_loaded: int = 0
    rows_rejected: int = 0
    rows_left_out: int = 0
    encoding: str | None = None
    unused_columns: str | None = None
    notes: str | None = None
    # The settings that the stored rows were read with.
    settings_digest: str = ""
    # The settings and release of the last try, so that a hopeless file is not read at every build.
    attempt_digest: str = ""
    is_in_inbox: bool = True
    has_old_settings: bool = False

    def unloaded(self, status: Literal["duplicate", "refused"], reason: str) -> "Entry":
        return Entry(self.feed, self.path, self.content_hash, self.file_number, self.landed_at, status, reason)

    @property
    def stored_name(self) -> str:
        return f"{self.content_hash[:32]}-{self.settings_digest[:12]}.parquet"


_COLUMNS = [field.name for field in fields(Entry)]
_SCHEMA = f"""
    begin;
    create table files ({", ".join(_COLUMNS)}, primary key (feed, path, content_hash));
    create table hashes (feed, path, stamp, content_hash, primary key (feed, path));
    create table facts (name primary key, value);
    pragma user_version = {FORMAT_VERSION};
    commit;
"""


class Ledger:
    def __init__(self, workspace: Workspace) -> None:
        path = workspace.landing / "ledger.sqlite"
        if not path.exists() and any(workspace.landing.glob("*/*.parquet")):
            raise RailhouseError(
                f"{path} is missing. Restore it from a backup, or move {workspace.landing} away "
                "to start again from the files in the inbox."
            )
        if not path.exists() and (usual := workspace.home / "landing" / path.name).exists():
            raise RailhouseError(f"The settings put landing in {workspace.landing}. Move {usual.parent} there.")
        workspace.landing.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(path, isolation_level=None)
        try:
            (version,) = self._database.execute("pragma user_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise RailhouseError(f"{path} is damaged ({error}). Restore it from a backup.") from None
        if version > FORMAT_VERSION:
            raise RailhouseError(
                f"{workspace.landing} has format {version}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade Railhouse."
            )
        if version == 0:
            self._database.executescript(_SCHEMA)
        self._database.execute(
            "create table if not exists signals (feed, stored_name, profiles, primary key (feed, stored_name))"
        )
        self._database.execute("create table if not exists starts (feed, start_hash, content_hash)")

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Each commit waits for the disk, which would be most of the cost of a small file."""
        self._database.execute("begin")
        try:
            yield
        finally:
            self.commit(goes_on=False)

    def commit(self, goes_on: bool = True) -> None:
        self._database.commit()
        if goes_on:
            self._database.execute("begin")

    def record_signals(self, entry: Entry, profiles: Mapping[str, SignalProfile]) -> None:
        content = json.dumps({key: list(vars(profile).values()) for key, profile in profiles.items()})
        self._database.execute("replace into signals values (?, ?, ?)", (entry.feed, entry.stored_name, content))

    def signals(self, entry: Entry) -> dict[str, SignalProfile]:
        query = "select profiles from signals where (feed, stored_name) = (?, ?)"
        content = json.loads(self._one(query, entry.feed, entry.stored_name) or "{}")
        return {key: SignalProfile(*values) for key, values in content.items()}

    def entries(self) -> list[Entry]:
        rows = self._database.execute(f"select {', '.join(_COLUMNS)} from files order by file_number")
        return [Entry(*row[:-2], *map(bool, row[-2:])) for row in rows]

    def record(self, entry: Entry) -> None:
        self._database.execute(f"replace into files values ({', '.join(':' + c for c in _COLUMNS)})", asdict(entry))

    def last_seen(self, feed: str, path: str) -> tuple[str, str] | None:
        """The stamp and content hash."""
        query = "select stamp, content_hash from hashes where (feed, path) = (?, ?)"
        return self._database.execute(query, (feed, path)).fetchone()  # type: ignore[no-any-return]

    def record_start(self, feed: str, start_hash: str, content_hash: str) -> None:
        self._database.execute("insert into starts values (?, ?, ?)", (feed, start_hash, content_hash))

    def starts(self, feed: str) -> list[tuple[str, str]]:
        """Contents that turned out to be the start of longer ones, newest first."""
        query = "select start_hash, content_hash from starts where feed = ? order by rowid desc"
        return self._database.execute(query, [feed]).fetchall()

    def forget_signals(self, entry: Entry) -> None:
        self._database.execute(
            "delete from signals where (feed, stored_name) = (?, ?)", (entry.feed, entry.stored_name)
        )

    def remember_hash(self, feed: str, path: str, stamp: str, content_hash: str) -> None:
        self._database.execute("replace into hashes values (?, ?, ?, ?)", (feed, path, stamp, content_hash))

    def fact(self, name: str) -> str | None:
        return self._one("select value from facts where name = ?", name)

    def set_fact(self, name: str, value: str) -> None:
        self._database.execute("replace into facts values (?, ?)", (name, value))

    def _one(self, query: str, *parameters: str) -> str | None:
        row = self._database.execute(query, parameters).fetchone()
        return str(row[0]) if row else None
