"""Listing the user's files. Nothing in the inbox is ever changed."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from railhouse.landing.declarations import Feed
from railhouse.landing.feeds import FEEDS
from railhouse.workspace import Workspace

TEMPLATE_NAME = "template.csv"
_CLUTTER_NAMES = ("__macosx", "thumbs.db", "desktop.ini")
_UNFINISHED_SUFFIXES = (".part", ".partial", ".filepart", ".crdownload", ".tmp", "~")


@dataclass(frozen=True, order=True)
class InboxFile:
    """Files sort in the order in which they land."""

    modified_ns: int
    # Relative to the feed's folder.
    name: str
    path: Path
    stamp: str

    @property
    def size(self) -> int:
        return size_in(self.stamp)


def size_in(stamp: str) -> int:
    return int(stamp.partition(":")[0])


def is_within_a_line(path: Path, position: int) -> bool:
    """A log that is added to ends between lines, and a copy that is under way mostly does not."""
    with path.open("rb") as content:
        start = content.seek(max(0, position - 2))
        before, after = content.read(position - start), content.read(1)
    return not before.endswith((b"\n", b"\r", b"\n\0")) and after not in b"\r\n"


def hash_of(path: Path, size: int | None = None) -> str:
    """Of its first bytes, if a size is given."""
    digest, left = hashlib.sha256(), path.stat().st_size if size is None else size
    with path.open("rb") as content:
        while block := content.read(min(left, 2**20)):
            digest.update(block)
            left -= len(block)
    return digest.hexdigest()


def is_clutter(name: str) -> bool:
    """What operating systems, editors and unfinished downloads leave about."""
    lowered = name.lower()
    return lowered.startswith((".", "~$")) or lowered in _CLUTTER_NAMES or lowered.endswith(_UNFINISHED_SUFFIXES)


def stamp_of(path: Path) -> str:
    """Changes whenever the content does. Tools can restore a modification time, but not a change time."""
    status = path.stat()
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def files_of(workspace: Workspace, feed: Feed) -> list[InboxFile]:
    folder = workspace.inbox / feed.name
    return sorted(
        InboxFile(path.stat().st_mtime_ns, _printable(path.relative_to(folder)), path, stamp_of(path))
        for path in _walk(folder, frozenset())
        if not _is_blank_template(path, feed)
    )


def strays(workspace: Workspace) -> list[str]:
    """Files and folders in the inbox that belong to no feed."""
    entries = sorted(workspace.inbox.iterdir()) if workspace.inbox.is_dir() else []
    return [
        _printable(Path(entry.name))
        for entry in entries
        if not is_clutter(entry.name)
        and not (entry.name in FEEDS and entry.is_dir())
        and any(_walk(entry, frozenset()))
    ]


def _walk(path: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir() and (real := path.resolve()) not in ancestors:
        for entry in path.iterdir():
            if not is_clutter(entry.name):
                yield from _walk(entry, ancestors | {real})


def _is_blank_template(path: Path, feed: Feed) -> bool:
    template = feed.template.encode()
    return path.name == TEMPLATE_NAME and path.stat().st_size == len(template) and path.read_bytes() == template


def _printable(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")
