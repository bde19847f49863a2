"""A model's life in a workspace, through the commands."""

import csv
import io
import shutil
from collections import defaultdict
from datetime import date, datetime, timedelta

import duckdb
import passenger_rules as rules
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from support import Home, csv_of, tickets

from railhouse.passengers.features import GROUPS
from railhouse.simulation import network
from railhouse.simulation.ticketing import simulate_cohort

AS_OF = date(2025, 4, 1)
COHORT = simulate_cohort(seed=11, number=0, households=350, weeks=104)
LEARNED = """
    select passenger_id, * exclude (passenger_key, passenger_id) from passengers.{} join ids using (passenger_key)
    order by all
"""


def furnished(path, tickets, settings=""):
    home = Home(path)
    for feed, rows in (("tickets", tickets), ("passengers", COHORT.customers), ("stations", network.stations())):
        pq.write_table(rows, home.write(f"inbox/{feed}/all.parquet", b""))
    home.configure(f"as_of: {AS_OF}\n{settings}")
    return home


def forecasts(home):
    return [home.query(LEARNED.format(table)) for table in ("fct_group_forecasts", "fct_lapse_risks")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = furnished(tmp_path_factory.mktemp("forecasts"), COHORT.tickets)
    home.railhouse("build")
    return home


@pytest.fixture
def copy(built, tmp_path):
    return Home(shutil.copytree(built.path, tmp_path / "copy", ignore=shutil.ignore_patterns("build")))


def test_forecasts_cover_everyone_with_probabilities_and_reasons(built):
    keys = "select passenger_key, origin_city, destination_city from passengers.{} order by all"
    assert built.query(keys.format("fct_group_forecasts")) == built.query(keys.format("fct_segment_loyalty"))
    assert built.query("select passenger_key from passengers.fct_lapse_risks order by 1") == built.query(
        "select passenger_key from passengers.dim_passengers where days_since_travel <= 180 order by 1"
    )
    total = " + ".join(f"probability_{group}" for group in GROUPS)
    assert built.query(
        f"select bool_and(abs({total} - 1) < 1e-9), min(len(reasons)) > 20 from passengers.fct_group_forecasts"
    ) == [(True, True)]
    assert built.query("""
        select task, count(distinct method), count(distinct method) filter (is_serving),
            bool_and(value between low and high)
        from ops.fct_model_scores group by 1 order by 1
    """) == [("group", 3, 1, True), ("lapse", 3, 1, True)]


def test_past_labels_are_the_groups_of_the_next_periods_tickets_alone(built):
    with duckdb.connect(built.workspace.build / "railhouse.duckdb", read_only=True) as build:
        labelled = build.sql("""
            select cut_off_date, passenger_id, origin_city, destination_city, label
            from intermediate.int_group_examples as e
            join private.passenger_keys as ids on ids.passenger_key = 'P' || hex(e.passenger_key)
            where role = 'training'
        """).fetchall()
    distances = {row[:2]: row[2] for row in built.query("from passengers.fct_segment_competition")}
    cities = {station["station_id"]: station["city"] for station in network.stations().to_pylist()}
    cut_off = AS_OF - timedelta(210)
    tickets = rules.valid_tickets([COHORT.tickets.to_pylist()])
    outcome = [ticket for ticket in tickets if 0 < (ticket["departed_at"].date() - cut_off).days <= 180]
    groups = defaultdict(dict)
    for person, chain in rules.chains(outcome, cities, 120).items():
        for origin, destination, *_, group in rules.segment_loyalties(chain, lambda *pair: distances.get(pair)):
            groups[person][origin, destination] = group
    checked = [
        (GROUPS[label], groups[person][tuple(segment)]) for day, person, *segment, label in labelled if day == cut_off
    ]
    assert len(checked) > 200
    assert all(found == expected for found, expected in checked)


def test_later_records_and_another_secret_change_no_score(built, tmp_path):
    known = COHORT.tickets.filter(pc.less(COHORT.tickets["departed_at"], datetime(2025, 4, 2)))
    without_future = furnished(tmp_path, known)
    without_future.railhouse("build")
    assert forecasts(without_future) == forecasts(built)


def test_the_campaign_has_real_ids_of_consenting_people_and_no_control_group(built):
    consenting = {row["passenger_id"] for row in COHORT.customers.to_pylist() if row["has_marketing_consent"]}
    listed = dict(
        built.query("select passenger_id, is_hold_out from passengers.fct_campaign_list join ids using (passenger_key)")
    )
    exported = [row["passenger_id"] for row in csv.DictReader(io.StringIO(built.railhouse("campaign").stdout))]
    assert set(listed) <= consenting
    assert sorted(exported) == sorted(person for person, is_hold_out in listed.items() if not is_hold_out)
    assert 0.02 < 1 - len(exported) / len(listed) < 0.22


def test_later_builds_score_watch_and_keep_the_past_until_asked_to_train(built, copy):
    serving = "select model_id from ops.fct_model_runs where is_serving order by 1"
    issued = {path: path.read_bytes() for path in copy.path.glob("registry/issued/*/*")}
    assert len(issued) == 4
    copy.configure("")
    copy.railhouse("build")
    assert copy.query("select model_id from ops.fct_model_runs order by 1") == [("group-1",), ("lapse-1",)]
    assert copy.query("select distinct as_of_date > '2025-12-01' from passengers.fct_lapse_risks") == [(True,)]
    assert copy.query("select distinct task, as_of_date from ops.fct_realised_scores order by 1") == [
        ("group", AS_OF),
        ("lapse", AS_OF),
    ]
    assert copy.query("select count(distinct as_of_date) from ops.fct_model_drift") == [(2,)]

    assert copy.railhouse("train", "passengers").stdout.count("that neither had seen") == 2
    assert copy.query(serving) == [("group-1",), ("lapse-1",)]
    for model in ("group-2", "lapse-2"):
        copy.railhouse("models", "promote", model)
    copy.railhouse("build")
    assert copy.query(serving) == [("group-2",), ("lapse-2",)]

    # The new models have seen what came after this day.
    copy.configure(f"as_of: {AS_OF}")
    copy.railhouse("build")
    assert forecasts(copy) == forecasts(built)
    assert all(path.read_bytes() == content for path, content in issued.items())


def test_a_losing_method_can_be_chosen_and_works_without_a_graph(tmp_path):
    tickets = COHORT.tickets.drop_columns(["order_id", "purchaser_id"])
    home = furnished(tmp_path, tickets, "passengers: {group_method: graph_attention, lapse_method: recency}")
    assert "personal features alone" in home.railhouse("build").stdout
    assert home.query("select method from ops.fct_model_runs where is_serving order by task") == [
        ("graph_attention",),
        ("recency",),
    ]
    assert all(forecasts(home))


@pytest.mark.thorough
def test_compare_scores_the_roster_under_each_protocol(copy):
    copy.configure("")
    assert "too little data" in copy.railhouse("compare", "passengers", "--segment", "No", "Where", expect=1).stderr
    assert "twin_svm" in copy.railhouse("compare", "passengers").stdout
    roster = {"random_forest", "xgboost", "lightgbm", "twin_svm", "dnn", "graph_attention"}
    for protocol in ("forward", "random_5_fold_optimistic", "month_02_after_training"):
        query = (
            f"select method from ops.fct_model_scores where model_id = 'group_comparison-1' and protocol = '{protocol}'"
        )
        assert {method for (method,) in copy.query(query)} >= roster
    assert copy.query("select model_id from ops.fct_model_runs where is_serving order by 1") == [
        ("group-1",),
        ("lapse-1",),
    ]


def test_compare_can_keep_to_one_segment(copy):
    copy.configure("")
    # Three cities, so that one segment has enough passengers.
    stations = [{"station_id": code, "city": "ABC"[int(code) // 10 % 3]} for code in network.STATION_IDS]
    copy.write("inbox/stations/merged.csv", csv_of(stations))
    origin, destination = "B", "C"
    assert "twin_svm" in copy.railhouse("compare", "passengers", "--segment", origin, destination).stdout
    ((verdict, share),) = copy.query("""
        select verdict, examples / (select examples from ops.fct_model_runs where model_id = 'group-1')
        from ops.fct_model_runs where method is null
    """)
    assert "destination_city is C" in verdict
    assert share < 0.5


def test_quiet_weeks_before_an_advance_booking_are_not_learned_as_lapsing(tmp_path):
    home = furnished(tmp_path, COHORT.tickets.filter(pc.less(COHORT.tickets["departed_at"], datetime(2025, 4, 2))))
    home.configure("")
    home.write("inbox/tickets/advance.csv", tickets("late,someone,0010,0020,2025-07-01 08:00"))
    assert "set as_of" in home.railhouse("build").stdout
    errors = "select value from ops.fct_model_scores where task = 'lapse' and metric = 'calibration_error'"
    assert min(home.query(errors)) < (0.1,)


def test_a_short_history_builds_green_and_says_why(tmp_path):
    home = furnished(tmp_path, COHORT.tickets)
    home.configure("as_of: 2024-02-01")
    assert "too little history" in home.railhouse("build").stdout
    assert forecasts(home) == [[], []]
    assert home.query("select count(*) from ops.fct_model_status where note like '%too little history%'") == [(2,)]
    assert "too little data" in home.railhouse("train", "passengers", expect=1).stderr
    assert "too little history" in home.railhouse("campaign", expect=1).stderr
