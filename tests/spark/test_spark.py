"""The same graph on Spark gives DuckDB's tables, from the same landing and the same registered models."""

import os
import shutil
from pathlib import Path

import pytest
from same_tables import differences
from support import Home, tickets

from railhouse.landing.feeds import DOMAINS
from railhouse.settings.schema import TASK_DOMAINS
from railhouse.simulation.exports import write_exports

STORED = max((Path(__file__).parents[1] / "operations/stored").glob("format-*"))
needs_java = pytest.mark.skipif(not shutil.which("java"), reason="Java is not installed")


def twin_of(home, path, settings=""):
    twin = Home(shutil.copytree(home.path, path, ignore=shutil.ignore_patterns("build", "published")))
    twin.configure(f"{home.workspace.settings_file.read_text()}\n{settings}")
    return twin


@needs_java
def test_passengers_with_their_models_and_folders_elsewhere(home, tmp_path):
    shutil.unpack_archive(STORED, home.path, filter="data")
    shared = tmp_path / "shared"
    spark = f"spark: {{master: 'local[2]', tables: {shared}, left_out: [fct_group_forecasts]}}"
    twin = twin_of(home, tmp_path / "twin", f"landing: {shared}/landed\n{spark}")
    assert "Move" in twin.railhouse("build", "--target", "spark", expect=1).stderr
    shared.mkdir()
    (twin.path / "landing").rename(shared / "landed")
    home.railhouse("build", "--only", "passengers")
    twin.railhouse("build", "--only", "passengers", "--target", "spark")
    assert differences(home, twin, ["passengers"]) == ["passengers.fct_group_forecasts is missing"]
    in_spark = f"select count(predicted_group) from '{shared}/railhouse/passengers/fct_group_forecasts/*.parquet'"
    assert twin.query(in_spark) == home.query("select count(*) from passengers.fct_group_forecasts") != [(0,)]
    twin.railhouse("report")
    assert "very high (" in (twin.workspace.report / "marketing.html").read_text()


@needs_java
@pytest.mark.thorough
def test_the_demo_railway_trains_there_and_builds_in_steps(home, tmp_path):
    write_exports(home.path, scale=0.2, seed=0)
    twin = twin_of(home, tmp_path / "twin", "target: spark")
    twin.railhouse("build")
    assert twin.query("select count(model_id) from ops.fct_model_status") == [(len(TASK_DOMAINS),)]
    for folder in ("registry", "private"):
        shutil.copytree(twin.path / folder, home.path / folder)
    home.railhouse("build")
    assert differences(home, twin, (*DOMAINS, "railway")) == []
    for feed, sent_again in {
        "tickets": "region_1/2025-10.csv",
        "equipment_logs": "EMU-201/*202511*.csv",
        "vehicle_positions": "up.csv",
        "vehicle_responses": "test-1.csv",
    }.items():
        path = next(home.workspace.inbox.glob(f"{feed}/{sent_again}"))
        lines = path.read_bytes().splitlines(True)
        for each in (twin, home):
            each.write(path.with_stem(f"{path.stem} (2)").relative_to(home.path), b"".join(lines[: len(lines) // 2]))
    twin.railhouse("build")
    home.railhouse("build", "--full-refresh")
    assert differences(home, twin, (*DOMAINS, "railway")) == []


def test_without_java_it_says_what_to_install(home, monkeypatch):
    home.write("inbox/tickets/a.csv", tickets("a,p,A,B,2020-01-01"))
    monkeypatch.setenv("JAVA_HOME", os.fspath(home.path))
    assert "openjdk-17" in home.railhouse("build", "--target", "spark", expect=1).stderr
