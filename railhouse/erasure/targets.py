"""From what a user typed to the keys, files and ticket versions that are listed as erased."""

from pathlib import Path

import duckdb
import pyarrow as pa

from railhouse.errors import RailhouseError, closest
from railhouse.landing import inbox
from railhouse.landing.declarations import Kind
from railhouse.landing.ledger import Entry
from railhouse.landing.pseudonyms import Pseudonymiser
from railhouse.landing.removal import VERSION_COLUMNS, versions_of
from railhouse.landing.store import stored_files
from railhouse.landing.values.text import parse_ids, tidy
from railhouse.storage import OFFLINE, read_parquet_sql
from railhouse.terminal import printable
from railhouse.workspace import Workspace

SHORTEST_HASH = 8


def person_key(pseudonymiser: Pseudonymiser, population: str, typed: str) -> int:
    ids = parse_ids(tidy(pa.array([printable(typed.strip())]), Kind.PERSON))
    if ids.null_count:
        raise RailhouseError(f"'{printable(typed)}' is no {population}'s id.")
    return int(pseudonymiser.keys(ids, population)[0].as_py())


def named_file(workspace: Workspace, entries: list[Entry], name: str) -> Entry:
    """By its path, from here or from the inbox, or else by the start of its content hash."""
    paths = {path.resolve() for path in (Path(name).expanduser(), workspace.inbox / name, workspace.home / name)}
    named = [entry for entry in entries if (workspace.inbox / entry.feed / entry.path).resolve() in paths]
    named = named or [entry for entry in entries if entry.path == name]
    hashes = [inbox.hash_of(path) for path in paths if path.is_file() and not named] + [name] * (
        len(name) >= SHORTEST_HASH
    )
    named = named or [entry for entry in entries if entry.content_hash.startswith(tuple(hashes))]
    contents = {(entry.feed, entry.content_hash): entry for entry in named}
    loaded = [entry for entry in entries if entry.status == "loaded" and (entry.feed, entry.content_hash) in contents]
    if len(contents) > 1:
        choices = (
            f"  {each.content_hash[:16]}  {each.feed}/{each.path}, {each.status} {each.landed_at[:19]} UTC"
            for each in contents.values()
        )
        raise RailhouseError(
            "\n".join(map(printable, [f"{name} could be any of these. Give --file its hash:", *choices]))
        )
    if not named:
        near = closest(name, (f"{entry.feed}/{entry.path}" for entry in entries))
        raise RailhouseError(printable(f"No file {name} has landed" + (f"; did you mean '{near}'?" if near else ".")))
    return (loaded or named)[-1]


def superseded_versions(workspace: Workspace, entries: list[Entry], keys: list[int]) -> list[str]:
    files = [
        stored_files(workspace, entry).rows for entry in entries if (entry.feed, entry.status) == ("tickets", "loaded")
    ]
    if not files or not keys:
        return []
    with duckdb.connect(config=OFFLINE) as database:
        query = f"""
            with tickets as not materialized (from {read_parquet_sql(files)}), erased as (select unnest($keys) as key)
            select {", ".join(VERSION_COLUMNS)} from tickets
            where ticket_id in (select ticket_id from tickets where passenger_key in (from erased))
            qualify passenger_key not in (from erased) and first(passenger_key) over (
                partition by ticket_id order by updated_at desc nulls last, file_number desc, row_number desc
            ) in (from erased)
        """
        return list(versions_of(database.execute(query, {"keys": keys}).to_arrow_table()).to_pylist())
