"""`railhouse demo`: a simulated railway, built and published."""

import json
import shutil
from contextlib import closing
from importlib import import_module
from pathlib import Path

from railhouse.commands.build import build
from railhouse.commands.report import report
from railhouse.errors import RailhouseError
from railhouse.landing import inbox
from railhouse.landing.feeds import FEEDS
from railhouse.landing.ledger import Ledger
from railhouse.learning.libraries import import_for_training
from railhouse.locking import lock
from railhouse.parallel import process_pool
from railhouse.progress import progress_bar
from railhouse.settings import Settings, load_settings
from railhouse.simulation.exports import export_writers
from railhouse.workspace import Workspace


def demo(workspace: Workspace, scale: float, seed: int) -> int:
    _refuse_real_data(workspace)
    lock(workspace)
    draft = Workspace(workspace.build / "simulation")
    shutil.rmtree(draft.home, ignore_errors=True)
    _simulate(draft, scale, seed)
    files = [path for path in draft.home.rglob("*") if path.is_file()]

    # The marker comes first and keeps the old hashes, so that an interrupted demo can be run again.
    workspace.demo_marker.write_text(json.dumps(sorted(_simulated(workspace) | set(map(inbox.hash_of, files)))))
    for file in _inbox_files(workspace):
        file.unlink()
    shutil.rmtree(workspace.landing, ignore_errors=True)
    shutil.rmtree(workspace.registry, ignore_errors=True)
    shutil.rmtree(workspace.private / "id_maps", ignore_errors=True)
    for path in files:
        destination = workspace.home / path.relative_to(draft.home)
        destination.parent.mkdir(parents=True, exist_ok=True)
        path.replace(destination)
    status = build(workspace)
    report(workspace)
    return status


def _simulate(draft: Workspace, scale: float, seed: int) -> None:
    with process_pool(2) as pool, progress_bar("Simulating a railway", None):
        parts = [pool.submit(write) for write in export_writers(draft.home, scale, seed)]
        # Meanwhile, this process does what the build would have to wait for.
        import_module("dbt.cli.main")
        import_for_training()
        for part in parts:
            part.result()


def _refuse_real_data(workspace: Workspace) -> None:
    simulated = _simulated(workspace)
    if (
        (load_settings(workspace) != Settings() and inbox.hash_of(workspace.settings_file) not in simulated)
        or inbox.strays(workspace)
        or not _landed(workspace) <= simulated
        or any(not simulated or inbox.hash_of(path) not in simulated for path in _inbox_files(workspace))
    ):
        raise RailhouseError(
            f"{workspace.home} holds real data or settings, which the demo would replace. Name another --home."
        )


def _simulated(workspace: Workspace) -> set[str]:
    return set(json.loads(workspace.demo_marker.read_text())) if workspace.demo_marker.exists() else set()


def _inbox_files(workspace: Workspace) -> list[Path]:
    return [file.path for feed in FEEDS.values() for file in inbox.files_of(workspace, feed)]


def _landed(workspace: Workspace) -> set[str]:
    if not workspace.landing.exists():
        return set()
    with closing(Ledger(workspace)) as ledger:
        return {entry.content_hash for entry in ledger.entries() if entry.status == "loaded"}
