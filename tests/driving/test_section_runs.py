"""Runs whose times can be worked out by hand, and two real ones."""

import re
from datetime import datetime, timedelta

import numpy as np
import pyarrow.csv as pcsv
import pytest
from support import Home, csv_of

DAY = datetime(2024, 5, 1, 12)
# As seconds, acceleration and notch: 400 m to reach 20 m/s, 3,200 m at that speed, and 400 m to stop, in 240 s.
PLAIN = [(40, 0.5, 8), (110, 0, 2), (50, 0, 0), (40, -0.5, -4)]
STAND = [(60, 0, -4)]
METRES_A_DEGREE = 111_229


def events(vehicle, legs, start=DAY, line="L", from_m=0, heading=1, scale=1, every=2):
    rate, notch = (
        np.repeat([leg[at] for leg in [*STAND, *legs, *STAND]], [60, *(leg[0] for leg in legs), 60]) for at in (1, 2)
    )
    speed = np.cumsum(rate) - rate
    way = np.cumsum(speed + rate / 2) - (speed + rate / 2)
    return [
        {
            "vehicle_id": vehicle,
            "recorded_at": start + timedelta(seconds=second - 60),
            "line_id": line,
            "chainage_m": from_m + heading * scale * way[second],
            "speed_mps": round(speed[second], 6),
            "notch": notch[second],
            "driver_id": "Driver 7",
            "tonnage_t": 500,
        }
        for second in range(0, len(rate), every)
    ]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("runs"))
    messy = events("messy", PLAIN)
    messy[70]["chainage_m"] += 5000
    messy[90]["speed_mps"] = 255
    halt = [(40, 0.5, 8), (60, 0, 2), (40, -0.5, -4)]
    rows = [
        *events("plain", PLAIN),
        *events("midnight", PLAIN, datetime(2024, 4, 1, 23, 58)),
        *events("clocks change", PLAIN, datetime(2024, 3, 31, 1, 58))[:90],
        *events("clocks change", PLAIN, datetime(2024, 3, 31, 2, 58))[90:],
        *messy[::-1],
        *messy[50:80],
        *events("odometer", PLAIN, from_m=20, scale=1.01),
        *events("wrong way", PLAIN, from_m=4000, heading=-1),
        *events("halts", [*halt, (30, 0, -4), *halt]),
        *events("through", [(40, 0.5, 8), (460, 0, 2), (40, -0.5, -4)], from_m=-2000),
        *events(
            "rough",
            [(50, 0.5, 8), (96, 0, 2), (10, -2, -8), (10, 0.5, 8), (60, 0, 1), (20, -0.5, -4), (1, 0, 0)],
            from_m=0,
            scale=4000 / 3950,
        ),
        *(row | {"recorded_at": DAY + (row["recorded_at"] - DAY) / 2} for row in events("fast clock", PLAIN)),
        *(
            row
            for row in events("moving only", [*STAND, *PLAIN], every=1)
            + events("moving only", PLAIN, DAY + timedelta(seconds=700), from_m=4000, every=1)
            if row["speed_mps"] > 0.6
        ),
        *(row for at, row in enumerate(events("on change", PLAIN)) if not 50 < at < 130),
        *events("sparse", PLAIN, every=25),
        *events("reused", PLAIN, DAY - timedelta(days=3)),
        *(row | {"notch": None, "driver_id": None, "tonnage_t": 0} for row in events("reused", PLAIN, line="N")),
        *(row | {"line_id": "N"} for row in events("drifts", [*PLAIN, *STAND] * 6, scale=0.99)),
        *events("waiting", PLAIN, DAY + timedelta(days=40)),
        *(row for n in range(4) for row in events(f"stops {n}", [*PLAIN, *STAND, *PLAIN], line="M", from_m=9 * n)),
    ]
    home.write("inbox/recorder_events/events.csv", csv_of(rows))
    rng = np.random.default_rng(0)
    fixes = [
        {name: row[name] for name in ("vehicle_id", "recorded_at", "speed_mps")}
        | {
            "latitude": 50 + (row["chainage_m"] + rng.normal(0, 4)) / METRES_A_DEGREE,
            "longitude": 8 + rng.normal(0, 5e-5),
        }
        for row in events("gps", PLAIN, every=1)
    ]
    home.write("inbox/recorder_events/gps.csv", csv_of(fixes))
    home.write(
        "inbox/track_centrelines/L.csv",
        "line_id,chainage_m,latitude,longitude\n"
        + "".join(f"L,{at},{50 + at / METRES_A_DEGREE},8\n" for at in range(-500, 5000, 250)),
    )
    home.write(
        "inbox/line_sections/sections.csv",
        "section_id,line_id,from_m,to_m,speed_limit_mps,scheduled_seconds\nA,L,0,4000,22,250\nB,L,4000,6000,,\n"
        + "".join(f"N{at},N,{4000 * at},{4000 * at + 4000},,\n" for at in range(6)),
    )
    home.configure("timezone: Europe/Berlin\nas_of: 2024-05-31")
    home.summary = home.railhouse("build", "--only", "driving").stdout
    return home


def runs_of(home, columns, section="A"):
    query = f"select vehicle_id, {columns} from driving.fct_section_runs where section_id = '{section}'"
    return {row[0]: row[1:] for row in home.query(query)}


def test_runs_are_timed_between_the_ends_whatever_the_recording(built):
    runs = runs_of(built, "running_seconds, stop_pattern, stops")
    for vehicle in ("plain", "midnight", "clocks change", "messy", "odometer"):
        assert runs[vehicle] == (pytest.approx(240, abs=0.01), "stop-stop", 0)
    assert runs["halts"] == (pytest.approx(310), "stop-stop", 1)
    assert runs["through"] == (200, "pass-pass", 0)
    assert runs_of(built, "running_seconds", "B")["through"] == (100,)
    assert not runs.keys() & {"wrong way", "fast clock", "waiting"}
    assert runs_of(built, "started_at, late_seconds")["plain"] == (DAY, -10)
    assert runs_of(built, "standing_seconds")["halts"] == (pytest.approx(30, abs=2),)


def test_recorders_that_write_little_or_drift(built):
    runs = runs_of(built, "running_seconds, stop_pattern")
    for vehicle in ("moving only", "on change", "sparse"):
        assert runs[vehicle] == (pytest.approx(240, abs=3), "stop-stop")
    query = "select running_seconds, stop_pattern from driving.fct_section_runs where vehicle_id = 'drifts'"
    assert built.query(query) == [(pytest.approx(240, abs=0.01), "stop-stop")] * 6


def test_a_later_journey_inherits_no_driver_load_or_notch(built):
    driver, tonnage, cannot_tell = runs_of(built, "driver_key, tonnage_t, cannot_tell", "N0")["reused"]
    assert (driver, tonnage, "notch" in cannot_tell) == (None, None, True)


def test_an_impossible_run_is_set_aside_with_its_reason(built):
    assert built.query("select vehicle_id, reason from driving.fct_set_aside_runs") == [
        ("fast clock", "faster than a train can be here")
    ]
    assert "Runs set aside: 1" in built.summary
    assert "no section has 30 runs" in built.summary


def test_profiles_phases_and_energy(built):
    query = "select speed_mps, seconds, notch from driving.fct_run_profiles where section_id = 'A' and point in (3, 60)"
    for vehicle in ("plain", "messy", "odometer"):
        rows = built.query(f"{query} and vehicle_id = '{vehicle}' order by point")
        assert rows == [pytest.approx((10, 20, 8), abs=0.01), pytest.approx((20, 120, 2), abs=0.01)]
    phases, energy, driver = runs_of(built, "phases, energy_kwh, driver_key")["plain"]
    assert phases == "A(0,0.43)-Cr(0.43,2.6)-Co(2.6,3.6)-B(3.6,4)"
    # 500 t brought to 20 m/s is 28 kWh, and resistance over the 2.6 km under power adds about 10.
    assert 36 < energy < 44
    assert re.fullmatch("D[0-9A-F]{8,16}", driver)


def test_overspeed_harsh_braking_and_power_on_approach(built):
    query = (
        "select vehicle_id, event, coalesce(excess_mps, braking_mps2) from driving.fct_driving_events order by seconds"
    )
    assert built.query(query) == [
        ("rough", "overspeed", 3),
        ("rough", "harsh_braking", 2),
        ("rough", "reacceleration", pytest.approx(4, abs=1)),
    ]


def test_sections_come_from_stops_where_none_are_given(built):
    query = "select section_id, runs, running_seconds_p50 from driving.dim_line_sections where is_from_stops order by 1"
    assert built.query(query) == [("M 0-4", 4, 240), ("M 4-8", 4, 240)]


def test_gps_alone_gives_a_run_and_says_what_it_cannot_tell(built):
    seconds, phases, cannot_tell = runs_of(built, "running_seconds, phases, cannot_tell")["gps"]
    assert seconds == pytest.approx(240, abs=3)
    assert [part.partition("(")[0] for part in phases.split("-")] == ["A", "Cr", "B"]
    assert all(word in cannot_tell for word in ("coasting", "signals", "load"))


def test_phases_agree_with_a_real_throttle(home, public_data):
    """With the notch, and from speed alone, which is the real test."""
    sections, throttles = ["section_id,line_id,from_m,to_m"], {}
    for path in sorted((public_data / "metra").glob("*.csv")):
        table = pcsv.read_csv(path)
        seconds, speed, pulse = (table[name].to_numpy() for name in ("time_ms", "speed_mph", "vrd_pct"))
        seconds, speed = seconds / 1000, speed * 0.44704
        way = np.cumsum(speed * np.diff(seconds, prepend=0))
        notch = np.where(np.abs(pulse - 50) <= 3, 0, (pulse - 50) / 5)
        for line in (f"{path.stem} notch", f"{path.stem} speed"):
            columns = {"chainage_m": way, "speed_mps": speed} | ({"notch": notch} if "notch" in line else {})
            rows = [
                {"vehicle_id": line, "line_id": line, "recorded_at": DAY + timedelta(seconds=second)}
                | {name: values[at] for name, values in columns.items()}
                for at, second in enumerate(seconds)
            ]
            home.write(f"inbox/recorder_events/{line}.csv", csv_of(rows))
            sections.append(f"{line},{line},0,{way[-1]}")
            throttles[line] = way, notch
    home.write("inbox/line_sections/sections.csv", "\n".join(sections))
    home.railhouse("build")
    for line, (way, notch) in throttles.items():
        query = f"select chainage_m, phase from driving.fct_run_profiles where section_id = '{line}' order by point"
        ends, phases = map(np.array, zip(*home.query(query), strict=True))
        throttle = np.interp(ends - ends[0] / 2, way, notch)
        agrees = np.select([phases == "braking", phases == "coasting"], [throttle < 0, throttle == 0], throttle >= 0)
        assert agrees.mean() >= 0.95
        assert (throttle[phases == "accelerating"] > 0).mean() >= 0.95
        assert (phases[throttle < -2] == "braking").mean() >= 0.9
