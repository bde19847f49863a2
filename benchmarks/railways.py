"""The whole simulated railway, at a multiple of the demo's size in every domain."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measuring import written_once
from railhouse.simulation.exports import write_exports
from railhouse.workspace import Workspace

SIZES = {"tiny": 0.1, "usual": 1, "large": 10}


def exports(scratch: Path, size: str, seed: int) -> Path:
    scale = SIZES[size]
    return written_once(
        scratch / f"railway-{size}-{seed}", lambda folder: write_exports(folder, scale, seed, line_scale=scale)
    )


def hold_back(workspace: Workspace, feed: str) -> Callable[[], object]:
    """Takes the feed's last file out of the inbox. Call the result to deliver it."""
    last = max(path for path in (workspace.inbox / feed).rglob("*.*") if path.parent.name != "sent_again")
    for copy in workspace.inbox.glob(f"{feed}/**/sent_again/{last.name}"):
        copy.unlink()
    return partial(last.rename(workspace.home / last.name).rename, last)
