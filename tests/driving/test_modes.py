"""Modes of a simulated section, through the commands."""

import shutil

import duckdb
import pyarrow as pa
import pytest
from support import Home

from railhouse.simulation.driving import Mode
from railhouse.simulation.exports import save
from railhouse.simulation.formats import plain_csv
from railhouse.simulation.mode_scoring import recovery
from railhouse.simulation.recorder_exports import Timetable


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home, timetable = Home(tmp_path_factory.mktemp("modes")), Timetable(11, 1500)
    save(home.workspace.inbox, timetable.files())
    home.truth = pa.concat_tables(timetable.truth)
    home.configure("as_of: 2025-12-10")
    home.railhouse("build")
    return home


def modes_of(home):
    return dict(home.query("select (vehicle_id, started_at), mode_id from driving.fct_section_runs"))


def recovered(home, truth):
    with duckdb.connect(home.workspace.published_database, read_only=True) as warehouse:
        return recovery(warehouse, truth)


def test_planted_modes_are_found_without_their_number_and_freaks_left_out(built):
    found = recovered(built, built.truth)
    assert found.ari > 0.85
    assert "mode 12" not in found.missed
    assert 11 <= found.modes <= 14
    assert found.freaks_unassigned >= 0.9 > 0.03 > found.others_unassigned
    query = "select method, is_serving from ops.fct_model_scores where metric = 'dunn' order by 1"
    assert built.query(query) == [("dec", False), ("kmeans", False), ("railhouse", True)]


def test_each_mode_is_described_by_its_own_runs(built):
    query = """
        select mode_id, count(*), count(*) / sum(count(*)) over (), quantile_cont(running_seconds, 0.9)
        from driving.fct_section_runs where mode_id is not null group by 1 order by 1
    """
    described = built.query(
        "select mode_id, runs, share, running_seconds_p90 from driving.dim_driving_modes order by 1"
    )
    assert described == [pytest.approx(row) for row in built.query(query)]
    modes = modes_of(built)
    rows = built.query("select mode_id, (example_vehicle_id, example_started_at), name from driving.dim_driving_modes")
    assert all(modes[example] == mode_id for mode_id, example, _ in rows)
    names = {name for _, _, name in rows}
    assert len(names) == len(rows)
    assert all(any(words in name.lower() for name in names) for words in ("busy notch", "gentle start", "power again"))


def test_coaching_compares_with_the_most_economical_mode_that_keeps_time(built):
    query = "select min_by(mode_id, energy_kwh) from driving.dim_driving_modes"
    ((best,),) = built.query(f"{query} where running_seconds_p50 <= scheduled_seconds")
    assert built.query("select distinct recommended_mode_id from driving.fct_coaching") == [(best,)]
    query = """
        select count(*) filter (is_explained_by_signal),
            count(*) filter (is_explained_by_signal and not has_unusual_signal),
            avg(extra_kwh) filter (difference like 'power%'), avg(extra_seconds) filter (difference = 'slower')
        from driving.fct_coaching join driving.fct_section_runs using (vehicle_id, section_id, started_at)
    """
    ((explained, wrongly, extra_kwh, extra_seconds),) = built.query(query)
    assert (explained > 50, wrongly, extra_kwh > 0, extra_seconds > 0) == (True, 0, True, True)


@pytest.mark.thorough
def test_new_runs_need_no_training_and_old_ones_keep_their_mode(built, tmp_path):
    later, before = Home(shutil.copytree(built.path, tmp_path / "later")), modes_of(built)
    later.configure("")
    later.railhouse("build")
    assert later.query("select model_id from ops.fct_model_runs") == [("mode-1",)]
    assert before.items() < modes_of(later).items()
    assert recovered(later, built.truth).ari > 0.85
    later.configure("learning: {seed: 5}")
    later.railhouse("train", "driving")
    later.railhouse("build")
    assert later.query("select distinct model_id from driving.fct_section_runs") == [("mode-2",)]
    assert len(before.items() & modes_of(later).items()) >= 0.95 * len(before)


def test_the_method_that_agrees_best_with_labels_serves_where_there_are_labels(home):
    """These labels only say fast or slow, which the other methods follow. Ours also sees how trains arrive."""
    modes = tuple(Mode(1, 8, cruise, 0, 0, 0.5, early_m, 0) for cruise in (0.95, 0.6) for early_m in (0, 1200))
    timetable = Timetable(12, 150, ("outward", "homeward"), modes=modes)
    save(home.workspace.inbox, timetable.files())
    outward = timetable.truth[0]
    is_slow = pa.array([label in ("mode 3", "mode 4") for label in outward["label"].to_pylist()])
    labels = outward.drop_columns(["running_seconds", "label"]).append_column("label", is_slow)
    home.write("inbox/run_labels/labels.csv", plain_csv(labels))
    home.railhouse("build")
    query = "select method, is_serving from ops.fct_model_scores where metric = 'ari' order by value desc, 2 desc"
    (best, is_serving), *_ = home.query(query)
    assert is_serving
    assert best != "railhouse"
    counts = dict(home.query("select section_id, count(*) from driving.dim_driving_modes group by 1"))
    assert counts["outward"] == 2 < counts["homeward"]
