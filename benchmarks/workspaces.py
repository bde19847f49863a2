"""Exports that are written once, and workspaces that begin with them."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from railhouse.landing.feeds import FEEDS
from railhouse.landing.inbox import files_of
from railhouse.simulation.exports import save
from railhouse.workspace import Workspace


@contextmanager
def fresh_workspace(exports: Path) -> Iterator[Workspace]:
    """Its inbox is links to the exports' files."""
    workspace = Workspace(exports.with_name("workspace"))
    shutil.rmtree(workspace.home, ignore_errors=True)
    shutil.copytree(exports / "inbox", workspace.inbox, copy_function=os.link)
    shutil.copyfile(exports / workspace.settings_file.name, workspace.settings_file)
    try:
        yield workspace
    finally:
        shutil.rmtree(workspace.home)


def written_once(folder: Path, write: Callable[[Path], None]) -> Path:
    if not folder.exists():
        draft = folder.with_name(f"{folder.name}.draft")
        shutil.rmtree(draft, ignore_errors=True)
        write(draft)
        draft.rename(folder)
    return folder


def saved_once(folder: Path, files: Iterable[tuple[str, bytes]], settings: str) -> Path:
    def write(draft: Path) -> None:
        save(Workspace(draft).inbox, files)
        Workspace(draft).settings_file.write_text(settings)

    return written_once(folder, write)


def set_aside(workspace: Workspace, paths: Iterable[Path]) -> Callable[[], object]:
    """Takes those files out of the inbox. Call the result to deliver them."""
    aside = {path: path.rename(workspace.home / f"aside-{number}") for number, path in enumerate(list(paths))}
    return lambda: [place.rename(path) for path, place in aside.items()]


def hold_back(workspace: Workspace, feed: str) -> Callable[[], object]:
    """Sets the feed's last file aside."""
    last = max(file.path for file in files_of(workspace, FEEDS[feed]) if "sent_again" not in file.name)
    for copy in workspace.inbox.glob(f"{feed}/**/sent_again/{last.name}"):
        copy.unlink()
    return set_aside(workspace, [last])
