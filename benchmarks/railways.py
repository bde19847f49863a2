"""The whole simulated railway, at a multiple of the demo's size in every domain."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measuring import written_once
from railhouse.landing.feeds import FEEDS
from railhouse.landing.inbox import files_of
from railhouse.simulation.exports import write_exports
from railhouse.workspace import Workspace

SIZES = {"tiny": 0.1, "usual": 1, "large": 10}
# Low enough that the large railway has to keep to it.
MEMORY_GB = 3


def exports(scratch: Path, size: str, seed: int) -> Path:
    def write(folder: Path) -> None:
        write_exports(folder, SIZES[size], seed, line_scale=SIZES[size])
        with Workspace(folder).settings_file.open("a") as settings:
            settings.write(f"memory_gb: {MEMORY_GB}\n")

    return written_once(scratch / f"railway-{size}-{seed}", write)


def hold_back(workspace: Workspace, feed: str) -> Callable[[], object]:
    """Takes the feed's last file out of the inbox. Call the result to deliver it."""
    last = max(file.path for file in files_of(workspace, FEEDS[feed]) if "sent_again" not in file.name)
    for copy in workspace.inbox.glob(f"{feed}/**/sent_again/{last.name}"):
        copy.unlink()
    return partial(last.rename(workspace.home / last.name).rename, last)
