"""Runs of a simulated line, through the commands and from Python."""

import shutil
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from support import Home

from railhouse.errors import RailhouseError
from railhouse.learning.persistence import state_of
from railhouse.learning.training import fitted
from railhouse.safety.live import LiveRun
from railhouse.safety.recordings import GEOMETRY
from railhouse.safety.tasks import safety_task
from railhouse.simulation.formats import parquet, plain_csv
from railhouse.simulation.response_exports import responses
from railhouse.simulation.response_samples import simulated_samples
from railhouse.simulation.track_exports import Railway

FORCES = ["y_left_kn", "y_right_kn", "q_left_kn", "q_right_kn"]
CUT = 1500


def rows_of(run_id, columns, line_id="L", run_on="2024-05-01"):
    count = len(columns["chainage_m"])
    named = {"run_id": run_id, "line_id": line_id, "run_on": run_on}
    return pa.table({name: pa.repeat(value, count) for name, value in named.items()} | columns)


@pytest.fixture(scope="module")
def rails():
    railway = Railway(3, 600, days=21, days_a_pass=100)
    list(railway.files())
    (rails,) = railway.surveyed.values()
    return replace(rails, alignment=rails.alignment / 2, curvature=rails.curvature / 4, cant=rails.cant / 4)


@pytest.fixture(scope="module")
def runs(rails):
    return responses(np.random.default_rng(0), rails, np.full(4, 30.0))


@pytest.fixture(scope="module")
def geometry(rails, runs):
    return {"chainage_m": runs[0]["chainage_m"]} | dict(
        zip(GEOMETRY, 1000 * np.array([*vars(rails).values()]), strict=True)
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory, runs, geometry):
    home, plain = Home(tmp_path_factory.mktemp("safety")), {k: v for k, v in runs[3].items() if k not in FORCES}
    mirrored = {name: values * GEOMETRY.get(name, -1) for name, values in geometry.items()}
    for line_id, columns in (
        ("L", geometry),
        ("mirror", mirrored),
        ("shifted", geometry | {"chainage_m": geometry["chainage_m"] + 4}),
    ):
        rows = pa.table({"line_id": pa.repeat(line_id, len(plain["chainage_m"]))} | columns)
        home.write(f"inbox/track_geometry/{line_id} 2024-04-01.parquet", parquet(rows))
    lifted = {"chainage_m": np.arange(40.0) / 4} | {name: np.full(40, 60.0 * (name[0] == "q")) for name in FORCES}
    lifted["q_left_kn"][20], lifted["y_left_kn"][20] = 0, 1.5
    channel, at = plain["acc_bogie_z_left"], np.arange(len(plain["chainage_m"]))
    faults = {
        "coded": np.where(at == 900, -9999, channel),
        "weak": channel / 3,
        "noise": np.random.default_rng(0).normal(0, channel.std(), len(at)),
        "clipped": channel.clip(-channel.std(), channel.std()),
    }
    coded = [run | {"acc_body_y": np.where(at == 700, -9999, run["acc_body_y"])} for run in runs]
    files = [
        *(
            rows_of(f"test-{number}", coded[number] | {"acc_test_only": runs[number]["y_left_kn"]})
            for number in range(3)
        ),
        *(rows_of(name, plain | {"acc_bogie_z_left": values}) for name, values in faults.items()),
        rows_of("stuck", plain | {"yq_left": np.zeros(len(at))}),
        rows_of("gap", {name: values[(at < 900) | (at > 1000)] for name, values in plain.items()}),
        rows_of("coarse", {name: values[::20] for name, values in plain.items()}),
        rows_of("service", plain),
        rows_of("cut short", {name: values[:CUT] for name, values in plain.items()}),
        rows_of("down", plain | {"chainage_m": -plain["chainage_m"]}, "mirror"),
        rows_of("unsurveyed", plain, "elsewhere"),
        rows_of("misplaced", plain, "shifted"),
        rows_of(
            "dead", plain | {"acc_bogie_z_left": np.where(plain["chainage_m"] < 300, plain["acc_bogie_z_left"], 0)}
        ),
        rows_of("fast", plain | {"speed_mps": plain["speed_mps"] * 1.3}),
        rows_of("loud", {name: values * (4 if name.startswith("acc") else 1) for name, values in plain.items()}),
        rows_of("sparse", {name: values[::2] for name, values in plain.items()}),
        rows_of("lift", lifted | {"static_load_kn": np.full(40, 60.0)}),
        rows_of("waiting", runs[3], run_on="2024-06-01"),
    ]
    for number, rows in enumerate(files):
        home.write(f"inbox/vehicle_responses/{number}.csv", plain_csv(rows))
    home.configure("as_of: 2024-05-31\nsafety: {unloading_limit: 0.15, yq_limit: 0.7}")
    home.summary = home.railhouse("build", "--only", "safety").stdout
    return home


def estimates(home, run_id, measure="unloading_left", columns="estimate, lower_bound, upper_bound"):
    where = f"run_id = '{run_id}' and measure = '{measure}'"
    return np.array(
        home.query(f"select {columns} from safety.fct_safety_estimates where {where} order by abs(chainage_m)")
    )


def test_accelerations_alone_give_the_forces_within_their_bounds(built, runs):
    true = 1 - runs[3]["q_left_kn"] / np.mean(runs[3]["q_left_kn"] + runs[3]["q_right_kn"]) * 2
    errors = {}
    for run_id in ("service", "unsurveyed", "misplaced"):
        estimate, low, high = estimates(built, run_id).T
        errors[run_id] = np.std(estimate - true)
        assert np.mean((low < true) & (true < high)) > 0.88
        assert errors[run_id] < true.std() / 5
    shares = dict(built.query("select run_id, geometry_share from safety.fct_safety_runs"))
    assert (shares["service"] > 0.9, shares["unsurveyed"], shares["misplaced"] < 0.9) == (True, 0, True)
    query = "select method from ops.fct_model_scores where metric = 'relative_rmse' order by value"
    assert built.query(query) == [("railhouse",), ("hybrid_k5",), ("mean",)]


def test_nothing_depends_on_later_samples_or_on_the_direction(built):
    whole = estimates(built, "service")
    np.testing.assert_allclose(estimates(built, "cut short"), whole[:CUT], atol=1e-5)
    np.testing.assert_allclose(estimates(built, "down"), whole, atol=1e-4)
    query = """
        select max(abs(a.peak_forecast - b.peak_forecast)), count(distinct chainage_m)
        from safety.fct_safety_forecasts as a join safety.fct_safety_forecasts as b using (chainage_m, measure)
        where a.run_id = 'service' and b.run_id = 'cut short'
    """
    assert built.query(query) == [(pytest.approx(0, abs=1e-3), CUT / 4 / 5)]


def test_the_forecast_follows_the_peaks_ahead(built):
    ((error, constant),) = built.query("""
        with truth as (
            select f.chainage_m, any_value(peak_forecast) as forecast, max(abs(measured)) as peak
            from safety.fct_safety_forecasts as f join safety.fct_safety_estimates as e using (run_id, measure)
            where run_id = 'test-0' and measure = 'unloading_left' and f.chainage_m between 20 and 540
                and e.chainage_m > f.chainage_m and e.chainage_m <= f.chainage_m + horizon_m
            group by all
        )
        select avg(abs(forecast - peak)), avg(abs(peak - (select median(peak) from truth))) from truth
    """)
    assert error < constant / 2


def test_input_outside_the_training_is_flagged_and_never_within_limit(built):
    cases = [("dead", "dead channel", 311), ("fast", "speed", 0), ("loud", "amplitude", 100), ("coarse", "sampling", 0)]
    for run_id, reason, from_m in [*cases, *((name, "faulty channel", 60) for name in ("weak", "noise", "clipped"))]:
        where = f"run_id = '{run_id}' and chainage_m >= {from_m}"
        flagged = (
            f"select avg((coalesce(out_of_range_reason, '') like '%{reason}%')::int) from safety.fct_safety_estimates"
        )
        assert built.query(f"{flagged} where {where}")[0][0] > 0.9
        assert built.query(f"{flagged} where run_id = 'service'")[0][0] < 0.02
        statuses = (
            f"select distinct status from safety.fct_safety_sections where run_id = '{run_id}' and to_m > {from_m}"
        )
        assert {*built.query(statuses)} <= {("unknown",), ("over_limit",)}
    assert len(estimates(built, "sparse")) == 1200
    assert built.query("select out_of_range_reason from safety.fct_safety_runs where run_id = 'sparse'") == [
        ("other sampling",)
    ]


def test_gaps_codes_and_stuck_measures_are_neither_safe_nor_alarming(built):
    query = "select distinct run_id, from_m, status from safety.fct_safety_sections where measure = 'yq_left'"
    statuses = {row[:2]: row[2] for row in built.query(query)}
    assert [statuses[run_id, 200] for run_id in ("gap", "coded", "stuck")] == ["unknown"] * 3
    assert statuses["service", 200] != "unknown"
    assert built.query("select run_id from safety.fct_safety_alerts where has_wheel_lift and run_id = 'coded'") == []


def test_rows_at_one_chainage_lose_no_exceedance(home):
    def write(name, header, rows):
        home.write(f"inbox/vehicle_responses/{name}.csv", "\n".join([f"run_id,line_id,chainage_m,{header}", *rows]))

    write("1", "unloading_left", ["rounded,L,1,1.1", "rounded,L,1,0.1", "split,L,1,0.7"])
    write("2", "yq_left", ["split,L,1,0.1", *(f"resent,L,{at},0.9" for at in range(5))])
    write("3", "yq_left", [f"resent,L,{at - 0.5},0.1" for at in range(6)])
    write("4", "yq_left,vehicle_id,direction", ["1,L,0,0.9,a,up", "1,L,0,0.1,b,up", "2,L,0,0.9,a,up", "2,L,0,0,a,down"])
    write("5", "yq_left", [f"typo,L,{at if at != 12 else 1200},0.1" for at in range(30, 0, -1)])
    write("6", "y_left_kn,q_left_kn", ["unloaded,L,0,5,0"])
    home.railhouse("build")
    alerted = home.query("select run_id from safety.fct_safety_alerts order by 1")
    assert alerted == [("1 a",), ("2 up",), ("rounded",), ("split",)]
    runs = {
        row[0]: row[1:] for row in home.query("select run_id, samples, direction, status from safety.fct_safety_runs")
    }
    assert (runs["resent"], runs["typo"]) == ((6, "up", "within_limit"), (30, "down", "unknown"))


def test_one_lifted_sample_alarms_and_keeps_its_ratio(built):
    query = "select yq_left, unloading_left, lateral_force_kn from safety.fct_run_samples where run_id = 'lift'"
    assert built.query(f"{query} and chainage_m = 5") == [(0.5, 1, 1.5)]
    query = "select measure, from_m, to_m, peak, is_measured, has_wheel_lift from safety.fct_safety_alerts"
    assert built.query(f"{query} where run_id = 'lift'") == [("unloading_left", 5, 5, 1, True, True)]


def test_alerts_are_where_the_two_metre_mean_passes_the_limit(built):
    values = estimates(built, "service", columns="estimate")[:, 0]
    means = np.array([values[max(0, at - 4) : at + 4].mean() for at in range(len(values))])
    over = np.flatnonzero(means > 0.15)
    expected = [
        (own[0] / 4, own[-1] / 4, pytest.approx(means[own].max()))
        for own in np.split(over, np.flatnonzero(np.diff(over) > 40) + 1)
    ]
    query = "select from_m, to_m, peak from safety.fct_safety_alerts where run_id = 'service'"
    assert built.query(f"{query} and measure = 'unloading_left' order by 1") == expected
    assert built.query("select max(runs_alerted) > 4 from safety.fct_safety_places where is_recurring") == [(True,)]


def test_limits_and_correlations(built):
    limits = {row[:2]: row[2] for row in built.query("select profile, measure, limit_value from safety.dim_limits")}
    assert limits["nadal", "yq_left"] == pytest.approx(1.2003, abs=1e-4)
    assert [
        limits[key] for key in [("standard", "yq_right"), ("standard", "lateral_force_kn"), ("paper", "unloading_left")]
    ] == [0.7, 60, 0.13]
    query = "select correlation from safety.fct_safety_correlations where attribute = 'acc_test_only'"
    assert built.query(f"{query} and other_attribute = 'yq_left'")[0][0] > 0.9


def test_streaming_gives_the_batch_results(built, runs, geometry):
    live = LiveRun(built.path, geometry)
    assert "acc_test_only" not in live.channels
    samples = pa.table(runs[3]).slice(0, 700).to_pylist()
    readings = [live.step(sample["chainage_m"], sample["speed_mps"], sample) for sample in samples]
    for measure in ("yq_left", "unloading_right"):
        np.testing.assert_allclose(
            [each.estimates[measure] for each in readings], estimates(built, "service", measure)[:700], atol=1e-5
        )
    query = "select peak_forecast, upper_bound from safety.fct_safety_forecasts where run_id = 'service'"
    forecasts = [each.forecasts["yq_left"] for each in readings if each.forecasts]
    np.testing.assert_allclose(
        forecasts, built.query(f"{query} and measure = 'yq_left' order by chainage_m limit 35"), atol=1e-5
    )
    with pytest.raises(RailhouseError, match="not beyond"):
        live.step(3, 30, {})
    assert live.step(174.75, 0, {}).estimates == readings[-1].estimates
    assert "dead channel" in live.step(175, 30, {}).doubt
    assert all("other sampling" in live.step(chainage, 30, samples[0]).doubt for chainage in (9000, 175.5))


def test_later_runs_change_nothing_and_need_no_training(built, tmp_path):
    assert "waiting: 2,400" in built.summary
    later = Home(shutil.copytree(built.path, tmp_path / "later"))
    later.configure("safety: {unloading_limit: 0.15, yq_limit: 0.7}")
    later.railhouse("build", "--only", "safety")
    assert later.query("select model_id from ops.fct_model_runs") == [("safety-1",)]
    assert np.array_equal(estimates(later, "service"), estimates(built, "service"))
    # The same accelerations with wheel forces beside them: forces are never inputs.
    np.testing.assert_allclose(estimates(later, "waiting"), estimates(built, "service"), atol=1e-6)


def test_too_few_measures_are_still_judged(home):
    home.write(
        "inbox/vehicle_responses/a.csv", "run_id,line_id,chainage_m,yq_left\nr,L,0,0.1\nr,L,5,-0.9\nr,L,9,\nq,L,0,\n"
    )
    assert "1,000 are needed" in home.railhouse("build").stdout
    assert home.query("select from_m, peak, is_measured from safety.fct_safety_alerts") == [
        (5, pytest.approx(0.9), True)
    ]
    assert home.query("select run_id, status from safety.fct_safety_runs order by 1") == [
        ("q", "unknown"),
        ("r", "over_limit"),
    ]


def test_the_seed_fixes_the_model_and_noise_is_not_learned(rails):
    samples = simulated_samples(np.random.default_rng(1), rails, np.array([30.0]))
    noise = samples.with_columns({"label": np.random.default_rng(2).normal(size=samples.labels.shape)})
    task = safety_task(50)
    split = task.own_split(noise)
    first, second = (fitted(task, "railhouse", noise[split.train], 0) for _ in range(2))
    assert all(np.array_equal(a, b) for (_, a), (_, b) in zip(state_of(first), state_of(second), strict=True))
    assert 0.97 < task.metrics[0].of(noise[split.test], first.forecast(noise[split.test])) < 1.1


@pytest.mark.thorough
def test_compare_labels_the_scores_with_true_lags(home, runs):
    home.write("inbox/vehicle_responses/a.parquet", parquet(rows_of("a", runs[0])))
    home.configure("safety: {safety_method: hybrid_k5}")
    home.railhouse("compare", "safety")
    query = "select method, protocol, value from ops.fct_model_scores where model_id like '%comparison%'"
    scores = {
        (method, protocol[:4]): value for method, protocol, value in home.query(f"{query} and metric = 'relative_rmse'")
    }
    assert {method for method, protocol in scores if protocol == "true"} == {
        "lstm",
        "persistence",
        "hybrid_k1",
        "hybrid_k3",
        "hybrid_k5",
    }
    assert scores["lstm", "true"] < 0.9 < scores["lstm", "alon"]
    assert scores["railhouse", "alon"] < scores["dnn", "alon"] < scores["mean", "alon"]
    assert home.query("select count(estimate) from safety.fct_safety_estimates") == [(5 * 2400,)]
