"""Workspaces that earlier releases stored. See docs/contributing.md."""

import shutil
from pathlib import Path

import duckdb
import pytest
from support import Home

from railhouse.landing import ledger
from railhouse.learning import registry
from railhouse.orchestration.retraining import domains_to_retrain
from railhouse.settings.schema import TASK_DOMAINS

STORED = Path(__file__).with_name("stored")
# For each task, a mart and the column that its model fills.
SCORED = {
    "passengers.fct_group_forecasts": "predicted_group",
    "passengers.fct_lapse_risks": "lapse_probability",
    "equipment.fct_fault_risks": "probability",
    "track.fct_maintenance_needs": "probability",
    "safety.fct_safety_estimates": "estimate",
    "driving.fct_section_runs": "mode_id",
}


def stored_bytes(home):
    folders = ("landing", "registry/models", "registry/issued", "private")
    paths = [path for folder in folders for path in (home.path / folder).rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in paths if path.suffix != ".sqlite"}


@pytest.fixture(scope="module", params=sorted(STORED.glob("format-*")), ids=lambda path: path.name)
def opened(request, tmp_path_factory):
    """With no inbox and no build/, so that everything has to come from what was stored."""
    home = Home(tmp_path_factory.mktemp("stored"))
    shutil.unpack_archive(request.param, home.path, filter="data")
    home.before = stored_bytes(home)
    home.railhouse("build")
    return home


def test_todays_format_has_a_stored_workspace():
    assert (STORED / f"format-{max(ledger.FORMAT_VERSION, registry.FORMAT_VERSION)}.tar.xz").exists()


def test_it_opens_whole_and_its_models_score_as_they_did(opened):
    assert stored_bytes(opened) == opened.before
    assert opened.query("select distinct status from ops.fct_domains") == [("published",)]
    assert opened.query("select model_id from ops.fct_model_runs where is_serving order by 1") == [
        (f"{task}-1",) for task in sorted(TASK_DOMAINS)
    ]
    assert [
        mart for mart, column in SCORED.items() if opened.query(f"select count({column}) from {mart}") == [(0,)]
    ] == []
    issued = duckdb.read_parquet(str(opened.workspace.registry / "issued/lapse/*.parquet"))
    assert dict(
        opened.query("select passenger_key, lapse_probability from passengers.fct_lapse_risks")
    ) == pytest.approx(dict(issued.select("'P' || hex(passenger_key), probability_lapse").fetchall()))


@pytest.mark.parametrize(
    ("change", "due", "scheduled"),
    [
        ("days = 0", [], []),
        ("days = 1", ["passengers"], ["passengers", "track"]),
        ("days = 6, has_won = false", [], []),
        ("days = 7, has_won = false", ["passengers"], ["passengers", "track"]),
    ],
)
def test_retraining_waits_for_new_data_and_after_a_loss(opened, home, change, due, scheduled):
    shutil.copytree(opened.workspace.published, home.workspace.published)
    with duckdb.connect(home.workspace.published_database) as published:
        published.execute(f"""
            create temp table given as select 0 as days, true as has_won; update given set {change};
            update ops.fct_model_status set retraining_reason = if(task = 'lapse', 'drift', null);
            update ops.fct_model_runs set cut_off_date = as_of_date - days * (task in ('lapse', 'need'))::int,
                is_serving = has_won
            from given, (select task as its_task, as_of_date from ops.fct_model_status) where task = its_task
        """)
    assert [domains_to_retrain(home.workspace, only_if_due) for only_if_due in (True, False)] == [due, scheduled]


def test_erasure_reaches_stored_scores_and_models(opened):
    def scores(task, column):
        return duckdb.read_parquet(str(opened.workspace.registry / f"issued/{task}/*.parquet"))[column].fetchall()

    before = {task: set(scores(task, "passenger_key")) for task in ("group", "lapse")}
    ((person, key), *_) = opened.query(
        "select passenger_id, passenger_key from passengers.fct_lapse_risks join ids using (passenger_key)"
    )
    opened.railhouse("erase", "--passenger", person, "--file", "track_works/log.csv")
    for task, keys in before.items():
        assert [f"P{gone % 2**64:X}" for (gone,) in keys - set(scores(task, "passenger_key"))] == [key]
    assert opened.query("select task from ops.fct_model_status where model_id is null") == [("need",)]
