"""A fleet's risks and alerts over several builds, through the commands."""

import shutil
from datetime import date

import pytest
from support import Home, built_from

from railhouse.simulation.card_exports import card_files

FIRST, LAST = date(2025, 11, 15), date(2025, 12, 28)
FILES = dict(card_files(seed=3, trains=12, days=200, instants_a_day=8, days_a_download=(20, 40)))
RISKS = "from equipment.fct_fault_risks order by as_of_date, train_id, fault_type"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return built_from(tmp_path_factory.mktemp("risks"), FILES, f"as_of: {FIRST}")


@pytest.fixture(scope="module")
def later(first, tmp_path_factory):
    home = Home(
        shutil.copytree(first.path, tmp_path_factory.mktemp("later") / "home", ignore=shutil.ignore_patterns("build"))
    )
    for settings in ("as_of: 2025-12-01", ""):
        home.configure(settings)
        home.railhouse("build")
    return home


def test_later_records_change_no_risk(first, tmp_path):
    def without_future(content):
        lines = content.splitlines(keepends=True)
        return b"".join(line for line in lines if not (line.startswith(b"2025-") and line[:10] > str(FIRST).encode()))

    cut = built_from(tmp_path, {name: without_future(content) for name, content in FILES.items()}, f"as_of: {FIRST}")
    assert cut.query(RISKS) == first.query(RISKS)
    assert first.query("select distinct as_of_date, probability between 0 and 1 from equipment.fct_fault_risks") == [
        (FIRST, True)
    ]


def test_every_later_day_is_scored_once_and_a_silent_train_is_unknown(first, later):
    assert later.query("select model_id from ops.fct_model_runs") == [("fault-1",)]
    assert later.query(RISKS)[: len(first.query(RISKS))] == first.query(RISKS)
    assert later.query("select count(distinct as_of_date) from equipment.fct_fault_risks") == [
        ((LAST - FIRST).days + 1,)
    ]
    assert later.query("""
        select distinct probability is null, exists (
            from equipment.fct_equipment_records as records
            where records.train_id = risks.train_id and as_of_date - recorded_at::date between 0 and 6
        ) from equipment.fct_fault_risks as risks order by 1
    """) == [(False, True), (True, False)]
    assert later.query("select count(*) from equipment.fct_fault_risks where reasons like '%EMU%' or reasons = ''") == [
        (0,)
    ]
    assert later.query("select count(*) > 0 from ops.fct_realised_scores where metric = 'pr_auc'") == [(True,)]


def test_alerts_keep_to_the_budget_across_builds_and_are_followed_up(later):
    assert later.query("select distinct count(*) from equipment.fct_fault_alerts group by as_of_date") == [(1,)]
    assert later.query("""
        select count(*) from equipment.fct_alert_outcomes as one
        join equipment.fct_fault_alerts as again using (train_id)
        where again.as_of_date - one.as_of_date between 1 and 6 and coalesce(episode_at::date > again.as_of_date, true)
    """) == [(0,)]
    assert later.query("select distinct outcome from equipment.fct_alert_outcomes order by 1") == [
        ("fault",),
        ("no_fault",),
        ("open",),
    ]


@pytest.mark.thorough
def test_going_back_and_retraining_leave_past_days_as_issued(first, later, tmp_path):
    home = Home(shutil.copytree(later.path, tmp_path / "copy"))
    home.configure(f"as_of: {FIRST}\nequipment: {{depot_slots: 5}}")
    home.railhouse("build")
    assert home.marts("equipment")["fct_fault_alerts"] == first.marts("equipment")["fct_fault_alerts"]
    home.configure("equipment: {fault_method: cgan_xgboost}")
    shutil.rmtree(home.workspace.build)
    assert "fault-2 (cgan_xgboost)" in home.railhouse("train", "equipment").stdout
    home.railhouse("build")
    past = f"from ({RISKS}) where as_of_date < '{LAST}'"
    assert home.query(past) == later.query(past)
    assert home.query("select distinct model_id from equipment.fct_fault_alerts where is_newest") == [("fault-2",)]


@pytest.mark.thorough
def test_days_that_the_fleet_has_not_reached_and_a_look_back_issue_nothing(later, tmp_path):
    home = Home(shutil.copytree(later.path, tmp_path / "copy"))
    for as_of in ("2026-01-20", "2025-11-01", ""):
        home.configure(f"as_of: {as_of}")
        home.railhouse("build")
    assert home.marts("equipment")["fct_alert_outcomes"] == later.marts("equipment")["fct_alert_outcomes"]
    assert max(path.stem for path in home.path.glob("registry/daily/fault/*")) == str(LAST)


def test_the_knowledge_graph_finds_what_marks_a_fault(first):
    edges = first.query(
        "select source_node from equipment.fct_knowledge_graph where (relation, target_node) = ('indicates', 'STM')"
    )
    assert {"stm_state", "stm_retries"} & {signal for (signal,) in edges}


@pytest.mark.thorough
def test_compare_scores_the_roster_for_detection_and_forecast(first, tmp_path):
    home = Home(shutil.copytree(first.path, tmp_path / "copy"))
    home.railhouse("compare", "equipment")
    entries = [
        f"{name}_{rows}" for name in ("random_forest", "gbdt", "adaboost", "xgboost") for rows in ("raw", "cgan")
    ]
    roster = {
        f"{entry}_{rounds}"
        for entry in [*entries, "xgboost_smote", "xgboost_class_weights"]
        for rounds in (100, 200, 300)
    }
    for protocol in ("forward", "same_instant_forward"):
        query = f"select method from ops.fct_model_scores where protocol = '{protocol}' and metric = 'pr_auc'"
        assert {method for (method,) in home.query(query)} >= roster
