"""Telling a user where someone who is erased may still be."""

from collections.abc import Iterator
from pathlib import Path

from railhouse.landing import inbox
from railhouse.landing.erasures import HOLDS_SOMEONE_ERASED, Erasures
from railhouse.landing.feeds import FEEDS
from railhouse.landing.ledger import Entry, Ledger
from railhouse.landing.removal import holds_any
from railhouse.landing.store import stored_files
from railhouse.workspace import Workspace


def in_inbox(workspace: Workspace, ledger: Ledger, entries: list[Entry]) -> Iterator[tuple[Path, Entry]]:
    """Each file, with the entry of its content: the loaded one, if there is one."""
    by_content = {(each.feed, each.content_hash): each for each in sorted(entries, key=lambda e: e.status == "loaded")}
    for feed in FEEDS.values():
        for file in inbox.files_of(workspace, feed):
            _, content_hash = ledger.last_seen(feed.name, file.name) or ("", "")
            if entry := by_content.get((feed.name, content_hash)):
                yield file.path, entry


def about(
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


def not_searched(present: list[tuple[Path, Entry]], populations: set[str]) -> list[str]:
    paths = [
        f"  {path}"
        for path, entry in present
        if any(column.population in populations for column in FEEDS[entry.feed].person_columns)
        and (entry.status != "loaded" or entry.rows_rejected or entry.rows_left_out or entry.has_old_settings)
    ]
    return ["These may hold them too, in rows that did not land:", *paths] if paths else []
