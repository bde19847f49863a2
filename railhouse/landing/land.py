"""Bringing landing up to date with the inbox."""

import hashlib
import json
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from railhouse.errors import FileRefusedError, RailhouseError
from railhouse.landing import inbox
from railhouse.landing.conversion import Findings
from railhouse.landing.declarations import TIME_KINDS, Feed
from railhouse.landing.erasures import WITHDRAWN, Erasures
from railhouse.landing.feeds import FEEDS
from railhouse.landing.inbox import InboxFile
from railhouse.landing.ledger import Entry, Ledger
from railhouse.landing.pseudonyms import load_secret
from railhouse.landing.store import WORKERS, Store, python_seconds
from railhouse.progress import progress_bar
from railhouse.project import code_digest
from railhouse.settings import Settings
from railhouse.workspace import Workspace


def land(workspace: Workspace, settings: Settings) -> list[Entry]:
    """Land what is new, and return the whole ledger. The caller holds the workspace's lock."""
    files = {name: inbox.files_of(workspace, feed) for name, feed in FEEDS.items()}
    total = sum(file.size for listed in files.values() for file in listed)
    with closing(Ledger(workspace)) as ledger, progress_bar("Landing", total) as progress:
        entries = ledger.entries()
        numbers = count(max((entry.file_number for entry in entries), default=0) + 1)
        secret = load_secret(workspace, ledger)
        erasures = _erasures(workspace, ledger)
        store = Store(workspace, settings, secret, erasures, lambda rows: progress.detail(f"{rows:,} rows"))
        with closing(store), ledger.transaction():
            for feed in FEEDS.values():
                landing = _FeedLanding(feed, settings, ledger, store, entries, erasures, numbers.__next__)
                for file in files[feed.name]:
                    progress.describe(f"Landing {feed.name}/{file.name}")
                    landing.offer(file)
                    progress.advance(file.size)
                landing.settle()
                landing.mark_what_is_gone()
                landing.drop_starts()
        return ledger.entries()


def _erasures(workspace: Workspace, ledger: Ledger) -> Erasures:
    erasures = Erasures.load(workspace)
    if erasures.is_unfinished:
        raise RailhouseError("An erasure was cut off. `railhouse build` finishes it.")
    if len(erasures) < int(ledger.fact("erasures") or 0):
        raise RailhouseError(
            f"{workspace.erasures} is missing or old, so what was erased would come back. Restore it from a backup."
        )
    return erasures


def _settings_digest(feed: Feed, settings: Settings) -> str:
    # Defaults are left out, so that a new release's new setting lands nothing again.
    chosen = settings.of(feed).model_dump(exclude_defaults=True)
    zone = settings.timezone if any(column.kind in TIME_KINDS for column in feed.columns) else None
    return hashlib.sha256(json.dumps([chosen, zone], sort_keys=True).encode()).hexdigest()


class _FeedLanding:
    def __init__(
        self,
        feed: Feed,
        settings: Settings,
        ledger: Ledger,
        store: Store,
        entries: list[Entry],
        erasures: Erasures,
        next_number: Callable[[], int],
    ) -> None:
        self._erasures = erasures
        self._committed_at = time.monotonic()
        self._drafting: deque[tuple[InboxFile, Entry, Callable[[], Findings]]] = deque()
        self._feed, self._ledger, self._store, self._next_number = feed, ledger, store, next_number
        self._entries = {(entry.path, entry.content_hash): entry for entry in entries if entry.feed == feed.name}
        self._loaded = {entry.content_hash: entry for entry in self._entries.values() if entry.status == "loaded"}
        self._digest = _settings_digest(feed, settings)
        self._attempt = f"{self._digest[:16]}:{code_digest()[:16]}"
        self._offered: set[tuple[str, str]] = set()

    def offer(self, file: InboxFile) -> None:
        self._offer(file)
        self.settle(leaving=4 * WORKERS if python_seconds(file) else 0)

    def settle(self, leaving: int = 0) -> None:
        while len(self._drafting) > leaving:
            file, entry, draft = self._drafting.popleft()
            self._keep(file, entry, draft)
            self._store.drop_draft(entry)
        if time.monotonic() > self._committed_at + 1:
            self._ledger.commit()
            self._committed_at = time.monotonic()

    def _offer(self, file: InboxFile) -> None:
        try:
            content_hash = self._content_hash(file)
        except OSError as error:
            self._offered.add((file.name, ""))
            self._record(replace(self._new_entry(file, ""), reason=f"it cannot be read ({error.strerror})"))
            return
        self._offered.add((file.name, content_hash))
        if any(entry.content_hash == content_hash for _, entry, _ in self._drafting):
            self.settle()
        known, original = self._entries.get((file.name, content_hash)), self._loaded.get(content_hash)
        if self._erasures.is_withdrawn(self._feed.name, content_hash):
            if known is None:
                self._record(replace(self._new_entry(file, content_hash), reason=WITHDRAWN))
            return
        if original is None:
            if known is None or known.attempt_digest != self._attempt:
                self._load(file, self._new_entry(file, content_hash))
            return
        if known is None or known.status == "refused":
            self._record(
                replace(
                    self._new_entry(file, content_hash),
                    status="duplicate",
                    reason=f"the same content as {original.path}",
                )
            )
        is_outdated = original.settings_digest != self._digest or not self._store.is_whole(self._feed, original)
        if is_outdated and original.attempt_digest != self._attempt:
            # It keeps its number and its time, so that it does not overtake later files.
            self._load(file, original)

    def mark_what_is_gone(self) -> None:
        contents = {content_hash for _, content_hash in self._offered}
        for key, entry in list(self._entries.items()):
            is_loaded = entry.status == "loaded"
            is_in_inbox = entry.content_hash in contents if is_loaded else key in self._offered
            has_old_settings = is_loaded and entry.settings_digest != self._digest
            marked = replace(entry, is_in_inbox=is_in_inbox, has_old_settings=has_old_settings)
            if is_loaded and not has_old_settings:
                marked.reason, marked.attempt_digest = None, ""
            if marked != entry:
                self._record(marked)

    def drop_starts(self) -> None:
        """A file that landed while it was being copied may end in half a value. The whole file has all the rest."""
        covered = set(self._loaded)
        for start_hash, content_hash in self._ledger.starts(self._feed.name):
            if content_hash not in covered:
                continue
            covered.add(start_hash)
            if (start := self._loaded.pop(start_hash, None)) and not start.is_in_inbox:
                dropped = start.unloaded("duplicate", "it was only the start of a file that has now landed whole")
                self._record(replace(dropped, is_in_inbox=False))
                self._ledger.commit()
                self._store.remove(start)

    def _content_hash(self, file: InboxFile) -> str:
        stamp, earlier = self._ledger.last_seen(self._feed.name, file.name) or (None, "")
        if stamp == file.stamp:
            return earlier
        content_hash = inbox.hash_of(file.path)
        size = inbox.size_in(stamp) if stamp else file.size
        if size < file.size and inbox.is_within_a_line(file.path, size) and inbox.hash_of(file.path, size) == earlier:
            self._ledger.record_start(self._feed.name, earlier, content_hash)
        self._ledger.remember_hash(self._feed.name, file.name, file.stamp, content_hash)
        return content_hash

    def _new_entry(self, file: InboxFile, content_hash: str) -> Entry:
        now = datetime.now(UTC).replace(tzinfo=None).isoformat()
        return Entry(self._feed.name, file.name, content_hash, self._next_number(), now)

    def _load(self, file: InboxFile, entry: Entry) -> None:
        self._drafting.append((file, entry, self._store.start_draft(file, self._feed, entry)))

    def _keep(self, file: InboxFile, entry: Entry, draft: Callable[[], Findings]) -> None:
        try:
            findings = draft()
        except FileRefusedError as refusal:
            self._record(replace(entry, reason=str(refusal), attempt_digest=self._attempt))
            return
        if not file.path.exists() or inbox.stamp_of(file.path) != file.stamp:
            self._record(replace(entry, reason="it changed while it was being read; build again once it is complete"))
            return
        loaded = _with_findings(entry, findings, self._digest)
        self._store.keep_draft(self._feed, loaded)
        if findings.signals:
            self._ledger.record_signals(loaded, findings.signals)
        self._record(loaded)
        if entry.status == "loaded" and entry.stored_name != loaded.stored_name:
            self._ledger.commit()
            self._store.remove(entry)

    def _record(self, entry: Entry) -> None:
        self._ledger.record(entry)
        self._entries[entry.path, entry.content_hash] = entry
        if entry.status == "loaded":
            self._loaded[entry.content_hash] = entry


def _with_findings(entry: Entry, findings: Findings, settings_digest: str) -> Entry:
    return replace(
        entry,
        status="loaded",
        reason=None,
        rows_loaded=findings.rows_loaded,
        rows_rejected=findings.rows_rejected,
        rows_left_out=findings.rows_left_out,
        encoding=", ".join(sorted(findings.encodings)) or None,
        unused_columns=", ".join(sorted(findings.unused_headers)) or None,
        notes="\n".join(sorted(findings.notes)) or None,
        settings_digest=settings_digest,
        attempt_digest="",
    )
