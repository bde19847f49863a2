"""Recordings of a line, through the commands."""

import shutil
from datetime import date

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from support import Home, built_from, restored

from railhouse.learning import metrics
from railhouse.learning.backtest import honest_split
from railhouse.learning.training import fitted
from railhouse.learning.warehouse import Warehouse
from railhouse.simulation import rides
from railhouse.simulation.formats import parquet, plain_csv
from railhouse.simulation.track_exports import Railway
from railhouse.simulation.track_scoring import change_scores, position_errors
from railhouse.track.profiles import SectionExamples
from railhouse.track.tasks import need_task

RAILWAY = Railway(seed=4, metres=2500, days=480, days_a_pass=6, hz=50)
FILES = dict(RAILWAY.files())
EARLIER = date(2025, 11, 30)
NEEDS = "from track.fct_maintenance_needs order by all"


def build_of(home):
    return duckdb.connect(home.workspace.build / "railhouse.duckdb", read_only=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return built_from(tmp_path_factory.mktemp("track"), FILES, f"as_of: {EARLIER}")


@pytest.fixture(scope="module")
def later(built, tmp_path_factory):
    home = Home(shutil.copytree(built.path, tmp_path_factory.mktemp("later") / "home"))
    home.configure("")
    home.railhouse("build")
    return home


def test_what_was_planted_is_found(later):
    with build_of(later) as build:
        refined, by_gps = (np.percentile(abs(errors), 95) for errors in position_errors(build, RAILWAY).values())
        scores = change_scores(build, RAILWAY)
    assert refined < min(2.5, by_gps / 5)
    assert scores.found >= 0.85 * scores.steps > 5
    assert scores.false_changes <= 2
    assert later.query("select median(improvement) > 0.3, bool_and(held_days > 0) from track.fct_work_effects") == [
        (True, True)
    ]
    assert later.query("select count(correlation), min(correlation) > 0.8 from track.fct_surveys") == [(2, True)]
    assert later.query(
        "select max(to_m - from_m), count(distinct (direction, work_type)) from track.fct_maintenance_needs"
    ) == [(25, 4)]


@pytest.mark.thorough
def test_new_passes_leave_the_earlier_ones_alone_and_equal_a_full_refresh(built, later, tmp_path):
    rows = "select rowid, history_hash from learned.aligned_legs"
    with build_of(built) as before, build_of(later) as after:
        assert set(before.sql(rows).fetchall()) < set(after.sql(rows).fetchall())
    home = Home(shutil.copytree(later.path, tmp_path / "copy"))
    home.railhouse("build", "--full-refresh")
    assert home.marts("track") == later.marts("track")


def test_later_records_change_no_need(built, tmp_path):
    def without_future(name, content):
        lines = content.splitlines(keepends=True)
        if name.startswith(("vehicle_positions", "track_works")):
            return b"".join(line for line in lines if b"2025-12-" not in line)
        return content

    files = {name: without_future(name, content) for name, content in FILES.items() if "2025-12-" not in name}
    assert built_from(tmp_path, files, f"as_of: {EARLIER}").query(NEEDS) == built.query(NEEDS)


@pytest.mark.parametrize("method", need_task(60).rungs)
def test_noise_scores_at_chance_and_a_seed_or_a_saved_model_repeats_it(built, method, tmp_path):
    task = need_task(60)
    with build_of(built) as build:
        warehouse = Warehouse(
            build, legs=build.sql("from intermediate.int_legs"), energy=build.sql("from intermediate.int_energy")
        )
        rows = build.sql(
            "from intermediate.int_need_examples where role = 'training' order by example_id"
        ).to_arrow_table()
        examples = SectionExamples.of(warehouse, rows).with_columns(
            {"label": np.random.default_rng(0).binomial(1, 0.1, len(rows))}
        )
        split = honest_split(examples, 60, 0.3)
        past, future = examples[split.train], examples[split.test]
        forecasts = fitted(task, method, past, seed=1).forecast(future)
        assert metrics.AUC.of(future, forecasts) == pytest.approx(0.5, abs=0.05)
        again = restored(task, method, fitted(task, method, past, seed=1), tmp_path)
        np.testing.assert_array_equal(again.forecast(future), forecasts)


@pytest.mark.thorough
def test_compare_gives_the_papers_tables_under_each_split(built, tmp_path):
    home = Home(shutil.copytree(built.path, tmp_path / "copy"))
    home.railhouse("compare", "track")
    assert home.query("""
        select protocol, count(distinct method), count(distinct metric) from ops.fct_model_scores
        where protocol != 'forward' group by 1 order by 1
    """) == [(protocol, 16, 3) for protocol in ("held_out_sites", "later_dates", "random_split_optimistic")]


def test_energy_is_the_mean_square_without_gravity_or_drift_whatever_the_files(tmp_path):
    def table(seconds, **columns):
        times = pa.array((1e6 * seconds).round().astype(np.int64), pa.timestamp("us", "UTC"))
        return pa.table({"pass_id": ["out and back"] * len(seconds), "recorded_at": times} | columns)

    seconds, fine = np.arange(101.0), np.arange(0, 100, 0.001)
    north = 1000 - 1000 * np.cos(np.pi * seconds / 70)
    wave, drift = np.sin(2 * np.pi * 100 * fine), 9.81 + 0.02 * fine
    centreline = rides.in_degrees(np.zeros(2), np.array([0.0, 2100])) | {
        "line_id": ["L"] * 2,
        "chainage_m": [5000, 7100],
    }
    files = {
        "track_centrelines/a.csv": plain_csv(pa.table(centreline)),
        "vehicle_positions/a.csv": plain_csv(table(1.7e9 + seconds, **rides.in_degrees(0 * north, north))),
        # Without a clock, in two files that overlap, with a bump at 35 seconds.
        "accelerations/a.parquet": parquet(
            table(fine, z_mps2=drift + wave * np.where(abs(fine - 35) < 0.1, 4, 2))[:60_000]
        ),
        "accelerations/b.parquet": parquet(table(fine, z_mps2=drift + 2 * wave)[50_000:]),
        "accelerations/c.csv": b"pass_id,recorded_at,z_mps2\nlost,2023-11-01,1\n",
    }
    home = built_from(tmp_path, files)
    energy = "from track.fct_signal_energy where chainage_m between 5100 and 6900"
    assert home.query(f"select count(*), any_value(energy_x), mode(direction) {energy}") == [(1801, None, "up")]
    assert home.query(f"select min(energy_z), max(energy_z) {energy} and abs(chainage_m - 6000) > 8") == [
        pytest.approx((2, 2), rel=0.02)
    ]
    assert home.query(f"select avg(chainage_m + 0.5) {energy} and energy_z > 5") == [pytest.approx((6000,), abs=1)]
    assert home.query("select list(distinct direction order by direction) from track.fct_section_condition") == [
        (["down", "up"],)
    ]
    assert "it has no GPS fixes" in home.summary
    assert home.query("select distinct probability, reasons from track.fct_maintenance_needs") == [
        (None, "No forecasts: there is no work log to learn from.")
    ]


def test_public_gnss_logs_are_matched_to_their_network(home, public_data):
    for path in (public_data / "belgium_gnss").glob("*.gz"):
        home.write(
            f"inbox/{'vehicle_positions' if 'log_' in path.name else 'track_centrelines'}/{path.name}",
            path.read_bytes(),
        )
    home.configure("feeds: {vehicle_positions: {columns: {pass_id: log_file_id, recorded_at: timestamp}}}")
    home.railhouse("build")
    assert home.query(
        "select count(*), min(matched_m) > 1000, any_value(reason) from track.fct_passes where status = 'matched'"
    ) == [(13, True, "it has no accelerations")]


def test_public_surveys_align_and_a_public_map_gives_a_known_distance(home, public_data):
    for path in (public_data / "china_hsr_level").glob("*.txt"):
        home.write(f"inbox/track_geometry/{path.name}", path.read_bytes())
    home.write(
        "inbox/track_centrelines/map.geojson",
        (public_data / "pittsburgh_centreline/us-pittsburg-lr.geojson").read_bytes(),
    )
    home.write(
        "inbox/track_places/a.csv", "name,lat,lon\nDenise,40.40060278,-79.999225\nGlenbury,40.38193056,-79.99886389"
    )
    home.write(
        "inbox/track_works/a.csv",
        "location,work_type,worked_on\nDenise crossover to Glenbury crossover,Tamp,2016-01-01",
    )
    home.configure(
        "feeds: {track_geometry: {columns: {chainage_m: 里程 + Meters, level_mm: 左高程(mm)}, constants: {line_id: A}}}"
    )
    home.railhouse("build")
    ((shift, correlation),) = home.query(
        "select abs(shift_m), correlation from track.fct_surveys where correlation is not null"
    )
    assert (shift, correlation > 0.87) == (pytest.approx(5.5, abs=0.3), True)
    # The map's nearest vertices are 2,365 m apart, and Denise lies 108 m short of its own.
    assert home.query("select to_m - from_m from track.fct_work_effects") == [pytest.approx((2365 - 108,), abs=10)]
