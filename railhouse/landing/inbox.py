"""Listing the user's files. Nothing in the inbox is ever changed."""

import errno
import hashlib
import os
import stat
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
    # As text, since making a Path for each of many files would be most of a build that finds nothing new.
    location: str
    stamp: str

    @property
    def path(self) -> Path:
        return Path(self.location)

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
    return _stamp(path.stat())


def _stamp(status: os.stat_result) -> str:
    """Changes whenever the content does. Tools can restore a modification time, but not a change time."""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def stamps_in(folder: Path) -> list[tuple[str, str]]:
    """Of one of Railhouse's own folders. It may be a whole volume, with parts that cannot be read."""
    paths = (f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in names)
    return sorted((path, _stamp(status)) for path in paths if (status := _status(path)))


def files_of(workspace: Workspace, feed: Feed) -> list[InboxFile]:
    folder = workspace.inbox / feed.name
    start = len(str(folder)) + 1
    return sorted(
        InboxFile(status.st_mtime_ns, _printable(path[start:]), path, _stamp(status))
        for path, status in _walk(folder)
        if not _is_blank_template(path, status, feed)
    )


def strays(workspace: Workspace) -> list[str]:
    """Files and folders in the inbox that belong to no feed."""
    entries = sorted(workspace.inbox.iterdir()) if workspace.inbox.is_dir() else []
    return [
        _printable(entry.name)
        for entry in entries
        if not is_clutter(entry.name)
        and not (entry.name in FEEDS and entry.is_dir())
        and (entry.is_file() or any(_walk(entry)))
    ]


def _walk(folder: Path, ancestors: frozenset[Path] = frozenset()) -> Iterator[tuple[str, os.stat_result]]:
    if folder.is_dir() and (real := folder.resolve()) not in ancestors:
        for entry in list(os.scandir(folder)):
            if not is_clutter(entry.name) and (status := _status(entry.path)):
                if stat.S_ISREG(status.st_mode):
                    yield entry.path, status
                else:
                    yield from _walk(Path(entry), ancestors | {real})


def _status(path: str) -> os.stat_result | None:
    """None for a file that has just gone, and for a link that leads nowhere."""
    try:
        return os.stat(path)  # noqa: PTH116
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP):
            return None
        raise


def _is_blank_template(path: str, status: os.stat_result, feed: Feed) -> bool:
    if not path.endswith(os.sep + TEMPLATE_NAME):
        return False
    template = feed.template.encode()
    return status.st_size == len(template) and Path(path).read_bytes() == template


def _printable(name: str) -> str:
    return os.fsencode(name.replace(os.sep, "/")).decode(errors="backslashreplace")
