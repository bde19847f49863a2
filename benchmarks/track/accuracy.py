"""Positions, changes and needs on a simulated line, against what was planted."""

import tempfile
from pathlib import Path

import duckdb
import numpy as np

from benchmarks.measuring import railhouse
from railhouse.publishing.reading import open_published
from railhouse.simulation.exports import save
from railhouse.simulation.track_exports import Railway
from railhouse.simulation.track_scoring import change_scores, position_errors
from railhouse.workspace import DATABASE_NAME, Workspace


def run(seed: int = 7, metres: int = 12_000) -> None:
    for name, settings in (
        ("With three axes", ""),
        ("Without the axis along the track", "feeds: {accelerations: {ignore: x_mps2}}"),
    ):
        with tempfile.TemporaryDirectory() as folder:
            workspace, railway = Workspace(Path(folder)), Railway(seed, metres)
            save(workspace.inbox, railway.files())
            workspace.settings_file.write_text(settings)
            print(f"{name}: {railhouse(workspace, 'build')}")
            report(workspace, railway)


def report(workspace: Workspace, railway: Railway) -> None:
    with duckdb.connect(workspace.build / DATABASE_NAME, read_only=True) as build:
        for name, errors in position_errors(build, railway).items():
            spread = errors - np.median(errors)
            print(
                f"  Position p95, {name}: {np.percentile(abs(errors), 95):.1f} m; "
                f"about its median {np.percentile(abs(spread), 95):.1f} m"
            )
    with open_published(workspace) as warehouse:
        print(" ", change_scores(warehouse, railway))
        query = "select method, metric, value, low, high from ops.fct_model_scores where metric = 'pr_auc'"
        for method, metric, *values in warehouse.sql(query).fetchall():
            print(f"  {method}: {metric}", "{:.3f} ({:.3f}-{:.3f})".format(*values))
