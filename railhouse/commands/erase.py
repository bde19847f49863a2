"""`railhouse erase`: removing people and wrong files for good."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import pyarrow as pa

from railhouse.commands.build import build
from railhouse.commands.report import report
from railhouse.errors import SOME_DOMAINS_FAILED, RailhouseError, closest
from railhouse.landing import inbox
from railhouse.landing.declarations import Kind
from railhouse.landing.erasures import HOLDS_SOMEONE_ERASED, VERSION_COLUMNS, Erasures, versions_of
from railhouse.landing.feeds import FEEDS
from railhouse.landing.land import land
from railhouse.landing.ledger import Entry, Ledger
from railhouse.landing.pseudonyms import Pseudonymiser, load_secret
from railhouse.landing.removal import holds_any
from railhouse.landing.store import stored_files
from railhouse.landing.values.text import parse_ids, tidy
from railhouse.locking import lock
from railhouse.publishing.postgres_address import ADDRESS_VARIABLE, LAST_ADDRESS, public_address
from railhouse.purging import finish_erasures
from railhouse.settings import load_settings
from railhouse.storage import OFFLINE, read_parquet_sql
from railhouse.terminal import printable
from railhouse.workspace import Workspace

SHORTEST_HASH = 8


def erase(workspace: Workspace, people: Mapping[str, Sequence[str]], files: Sequence[str]) -> int:
    """`people` has the ids of each population."""
    workspace.require_existing()
    settings, address = load_settings(workspace), public_address()
    lock(workspace)
    finish_erasures(workspace)
    # Files that have not landed yet must be searched too.
    entries, erasures = land(workspace, settings), Erasures.load(workspace)
    with closing(Ledger(workspace)) as ledger:
        pseudonymiser, last_address = Pseudonymiser(load_secret(workspace, ledger)), ledger.fact(LAST_ADDRESS)
        present = list(_in_inbox(workspace, ledger, entries))
    keys = {(kind, id_): _key(pseudonymiser, kind, id_) for kind, ids in people.items() for id_ in ids}
    withdrawn = [_named_file(workspace, entries, name) for name in files]
    remarks = [
        line for person, key in keys.items() for line in _about(workspace, entries, present, erasures, person, key)
    ]
    remarks += _not_searched(present, {kind for kind, _ in keys})

    erasures.versions = sorted({*erasures.versions, *_superseded_versions(workspace, entries, list(keys.values()))})
    erasures.keys = sorted({*erasures.keys, *keys.values()})
    now = datetime.now(UTC).replace(tzinfo=None).isoformat()
    for entry in withdrawn:
        # No model can have learned from a file that never loaded.
        since = entry.landed_at if entry.status == "loaded" else now
        erasures.files.setdefault(entry.feed, {}).setdefault(entry.content_hash, [since, now])
        remarks.append(f"{entry.feed}/{entry.path} is withdrawn, and so is any model that learned from it.")
    has_report, erasures.is_unfinished = workspace.report.exists(), True
    erasures.save(workspace)
    try:
        status = build(workspace)
    except RailhouseError as error:
        raise RailhouseError(f"{error}\nThe erasure is listed. It is complete once a build publishes.") from None
    if has_report:
        report(workspace)
    print("", *map(printable, remarks), sep="\n")
    if last_address not in (None, address):
        print(
            f"Not erased from PostgreSQL at {last_address}. Set {ADDRESS_VARIABLE} to it, and build.", file=sys.stderr
        )
        return status or SOME_DOMAINS_FAILED
    return status


def _key(pseudonymiser: Pseudonymiser, population: str, typed: str) -> int:
    ids = parse_ids(tidy(pa.array([printable(typed.strip())]), Kind.PERSON))
    if ids.null_count:
        raise RailhouseError(f"'{printable(typed)}' is no {population}'s id.")
    return int(pseudonymiser.keys(ids, population)[0].as_py())


def _in_inbox(workspace: Workspace, ledger: Ledger, entries: list[Entry]) -> Iterator[tuple[Path, Entry]]:
    """Each file, with the entry of its content: the loaded one, if there is one."""
    by_content = {(each.feed, each.content_hash): each for each in sorted(entries, key=lambda e: e.status == "loaded")}
    for feed in FEEDS.values():
        for file in inbox.files_of(workspace, feed):
            _, content_hash = ledger.last_seen(feed.name, file.name) or ("", "")
            if entry := by_content.get((feed.name, content_hash)):
                yield file.path, entry


def _about(
    workspace: Workspace,
    entries: list[Entry],
    present: list[tuple[Path, Entry]],
    erasures: Erasures,
    person: tuple[str, str],
    key: int,
) -> Iterator[str]:
    who = f"{person[0].capitalize()} {person[1]}"
    if key in erasures.keys:
        holders = [entry for entry in entries if HOLDS_SOMEONE_ERASED in (entry.notes or "")]
        yield f"{who} was erased before."
    else:
        with_people = [entry for entry in entries if entry.status == "loaded" and FEEDS[entry.feed].person_columns]
        holders = [entry for entry in with_people if holds_any(stored_files(workspace, entry), [key])]
        yield (
            f"{who} is erased."
            if holders
            else f"{who} is in no landed file, so check the id. It stays out from now on."
        )
    numbers = {entry.file_number for entry in holders}
    if paths := [f"  {path}" for path, entry in present if entry.file_number in numbers]:
        yield "Railhouse never changes the inbox, where these files still hold " + (
            "someone erased:" if key in erasures.keys else "them:"
        )
        yield from paths


def _not_searched(present: list[tuple[Path, Entry]], populations: set[str]) -> list[str]:
    paths = [
        f"  {path}"
        for path, entry in present
        if any(column.population in populations for column in FEEDS[entry.feed].person_columns)
        and (entry.status != "loaded" or entry.rows_rejected or entry.rows_left_out or entry.has_old_settings)
    ]
    return ["These may hold them too, in rows that did not land:", *paths] if paths else []


def _named_file(workspace: Workspace, entries: list[Entry], name: str) -> Entry:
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


def _superseded_versions(workspace: Workspace, entries: list[Entry], keys: list[int]) -> list[str]:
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
