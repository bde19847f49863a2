"""Driving modes on simulated runs. DTW k-means is no dependency: `pip install tslearn` for that row."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from sklearn.metrics import adjusted_rand_score

from benchmarks.measuring import railhouse
from railhouse.driving.loading import sample
from railhouse.driving.rivals import Scaled, profiles
from railhouse.driving.runs import as_gps, told
from railhouse.driving.tasks import mode_task
from railhouse.learning.examples import Examples
from railhouse.learning.task import Task
from railhouse.learning.training import fitted
from railhouse.learning.training_loop import best_device
from railhouse.learning.warehouse import Warehouse
from railhouse.publishing.reading import open_published
from railhouse.simulation.driving import MODES
from railhouse.simulation.exports import save
from railhouse.simulation.mode_scoring import recovery
from railhouse.simulation.recorder_exports import Timetable
from railhouse.workspace import DATABASE_NAME, Workspace

SEED, PAPERS_RUNS = 7, 44_282


@contextmanager
def _simulated(runs: int, settings: str, labelled_share: float = 0) -> Iterator[tuple[Workspace, pa.Table]]:
    with tempfile.TemporaryDirectory() as folder:
        workspace, timetable = Workspace(Path(folder)), Timetable(SEED, runs, labelled_share=labelled_share)
        save(workspace.inbox, timetable.files())
        workspace.settings_file.write_text(settings)
        yield workspace, pa.concat_tables(timetable.truth)


def accuracy() -> None:
    ours = "driving: {mode_method: railhouse}"
    with _simulated(3000, ours, labelled_share=1) as (workspace, truth):
        print(f"First build: {railhouse(workspace, 'build')}")
        with open_published(workspace) as warehouse:
            print(recovery(warehouse, truth))
        runs = _runs(workspace)
        _side_by_side(mode_task(), runs)
        _dtw_k_means(runs)

    with _simulated(3000, "as_of: 2025-11-20") as (workspace, truth):
        railhouse(workspace, "build")
        before = _modes(workspace)
        workspace.settings_file.write_text("")
        railhouse(workspace, "train", "driving")
        railhouse(workspace, "build")
        after = _modes(workspace)
        kept = np.mean([after[run] == mode for run, mode in before.items()])
        with open_published(workspace) as warehouse:
            print(f"Retrained from {len(before):,} runs: {kept:.1%} keep their mode.", recovery(warehouse, truth))


def papers_networks() -> None:
    if best_device().type == "cpu":
        print("Left out: the `paper` preset needs a GPU to end in good time.")
        return
    with _simulated(3000, "driving: {mode_method: railhouse}", labelled_share=1) as (workspace, _):
        railhouse(workspace, "build")
        _side_by_side(mode_task("paper"), _runs(workspace))


def papers_size() -> None:
    with _simulated(PAPERS_RUNS, "memory_gb: 2.5") as (workspace, truth):
        print(f"{PAPERS_RUNS:,} runs: {railhouse(workspace, 'build')}")
        with open_published(workspace) as warehouse:
            print(warehouse.sql("select records_used from driving.dim_driving_period").fetchall(), "events")
            print(recovery(warehouse, truth))


def _modes(workspace: Workspace) -> dict[object, object]:
    with open_published(workspace) as warehouse:
        query = "select (vehicle_id, started_at_utc), mode_id from driving.fct_section_runs"
        return dict(warehouse.sql(query).fetchall())


def _runs(workspace: Workspace) -> Examples:
    with duckdb.connect(workspace.build / DATABASE_NAME, read_only=True) as build:
        tables = {"groups": "run_groups", "runs": "run_facts", "profiles": "profiles"}
        warehouse = Warehouse(build, **{key: build.table(f"intermediate.int_{name}") for key, name in tables.items()})
        return told(sample(warehouse, max(warehouse.rows("groups"), key=lambda group: group["runs"]), 8000), len(MODES))


def _side_by_side(task: Task, runs: Examples) -> None:
    for method in task.methods:
        for name, seen in (("", runs), (" on GPS alone", as_gps(runs))):
            started = time.perf_counter()
            modes = fitted(task, method, seen, 0).forecast(seen)
            seconds = time.perf_counter() - started
            print(f"{method}{name}: ARI {adjusted_rand_score(runs.labels, modes):.3f}, {seconds:.1f} s")


def _dtw_k_means(runs: Examples) -> None:
    if find_spec("tslearn"):
        from tslearn.clustering import TimeSeriesKMeans

        series = Scaled(profiles(["speed_mps", "notch"])).fit(runs).of(runs).reshape(len(runs), 2, -1).swapaxes(1, 2)
        # A first fit compiles it. A band and few rounds make it faster than its defaults.
        options = {"metric": "dtw", "max_iter": 10, "max_iter_barycenter": 10, "random_state": 0}
        options["metric_params"] = {"sakoe_chiba_radius": 12}
        TimeSeriesKMeans(2, **options).fit(series[:10])
        started = time.perf_counter()
        modes = TimeSeriesKMeans(len(MODES), **options).fit_predict(series)
        print(f"DTW k-means: ARI {adjusted_rand_score(runs.labels, modes):.3f}, {time.perf_counter() - started:.1f} s")
