"""`railhouse demo`, from nothing to the report."""

import shutil
from pathlib import Path

from benchmarks.measuring import railhouse
from railhouse.workspace import Workspace


def run(scratch: Path, seed: int) -> None:
    workspace = Workspace(scratch / "demo")
    shutil.rmtree(workspace.home, ignore_errors=True)
    print(f"demo: {railhouse(workspace, 'demo', '--seed', seed)}")
