"""The whole simulated railway, at a multiple of the demo's size in every domain."""

from pathlib import Path

from benchmarks.workspaces import written_once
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
