"""`railhouse erase`, without models. Stored scores are in test_stored_formats.py."""

import os
import signal

import duckdb
import pytest
from support import Home, csv_of, tickets

from railhouse.errors import RailhouseError

EXTRA = ",purchaser_id,order_id,updated_at"
THEIRS = [
    "t-own,rider-4711,A,B,2020-01-01 08:00,rider-4711,o1,",
    "t-handed,friend,A,C,2020-01-03 08:00,,,2019-12-01",
    "t-handed,rider-4711,A,C,2020-01-03 08:00,,,2019-12-02",
]
OTHERS = ["b,friend,A,B,2020-01-01 08:00,{},o1,", "c,friend,C,A,2020-01-09 08:00,,,"]
BY_ID = """
    select passenger_id, links.* exclude (passenger_key) from passengers.fct_travel_chain_links as links
    join ids using (passenger_key) order by all
"""


def stored_values(home):
    """Parquet and DuckDB compress, so their bytes alone would prove nothing."""
    values = set()
    for path in home.path.rglob("*.parquet"):
        values.update(str(value) for row in duckdb.read_parquet(str(path)).fetchall() for value in row)
    return values


def test_a_passenger_leaves_no_trace_and_stays_out(home, tmp_path):
    held = home.write("inbox/tickets/a.csv", tickets(*THEIRS[:2], OTHERS[0].format("rider-4711"), extra=EXTRA))
    handed = home.write("inbox/tickets/b.csv", tickets(THEIRS[2], extra=EXTRA))
    clean = home.write("inbox/tickets/c.csv", tickets(OTHERS[1], extra=EXTRA))
    refused = home.write("inbox/tickets/d.csv", "who\nrider-4711\n")
    home.railhouse("build")
    ((key,),) = home.query("select passenger_key from ids where passenger_id = 'rider-4711'")
    traces = {"rider-4711", key, str(int.from_bytes(bytes.fromhex(key[1:].zfill(16)), signed=True)), "t-own"}
    assert traces <= stored_values(home)
    unlanded = home.write("inbox/passengers/all.csv", "passenger_id\nrider-4711\n")

    home.railhouse(
        "erase", "--passenger", " rider-4711", expect=-signal.SIGKILL, killed_at=("rename.*id_maps/tickets", 1)
    )
    with pytest.raises(RailhouseError, match="`railhouse build` finishes it"):
        home.land()
    said = home.railhouse("erase", "--passenger", "rider-4711").stdout
    surely, perhaps = said.partition("was erased before")[2].split("may hold them too")
    assert all(str(path) in surely for path in (held, handed, unlanded))
    assert str(refused) in perhaps
    assert str(clean) not in said

    never = Home(tmp_path / "never")
    never.write("inbox/tickets/a.csv", tickets(OTHERS[0].format(""), OTHERS[1], extra=EXTRA))
    never.railhouse("build")
    for _ in range(2):
        assert not traces & stored_values(home)
        assert home.files_holding("rider-4711") == home.files_holding(key) == []
        assert home.query(BY_ID) == never.query(BY_ID) != []
        assert home.query("from passengers.fct_passenger_relations") == []
        # A new setting lands every file again.
        home.configure("feeds: {tickets: {constants: {channel: web}}}")
        home.write("inbox/tickets/e.csv", tickets("t-new,rider-4711,A,B,2020-01-02"))
        home.railhouse("build")

    home.workspace.erasures.unlink()
    with pytest.raises(RailhouseError, match="would come back"):
        home.land()


def test_a_drivers_runs_stay_and_pass_to_nobody_else(home):
    def run(hour, driver):
        return [
            [
                "V",
                f"2024-05-01 {hour}:{second // 60:02}:{second % 60:02}",
                "L",
                20 * second,
                20,
                1,
                driver * (not second),
            ]
            for second in range(150)
        ]

    header = ["vehicle_id", "recorded_at", "line_id", "chainage_m", "speed_mps", "notch", "driver_id"]
    home.write("inbox/recorder_events/a.csv", csv_of([header, *run(10, "early-shift"), *run(11, "late-shift")]))
    home.write("inbox/line_sections/a.csv", "section_id,line_id,from_m,to_m\nS,L,500,2500\n")
    said = home.railhouse("erase", "--driver", "late-shift", "--passenger", "early-shift").stdout
    assert "Driver late-shift is erased" in said
    assert "Passenger early-shift is in no landed file" in said
    assert home.query("select driver_key is null from driving.fct_section_runs order by started_at") == [
        (False,),
        (True,),
    ]
    assert home.files_holding("late-shift") == []


def test_a_withdrawn_file_gives_way_to_what_it_had_replaced_and_stays_out(home):
    home.write("inbox/tickets/right.csv", tickets("a,p,A,B,2020-01-01"))
    home.land()
    wrong = home.write("inbox/tickets/may.csv", content := tickets("a,p,A,X,2020-01-01", "b,rider-0815,A,B,2020-01-02"))
    wrong_hash = home.land()[-1].content_hash
    home.write("inbox/tickets/may.csv", tickets("c,p,B,A,2020-01-03"))
    os.utime(home.write("inbox/tickets/copy.csv", content), (0, 0))
    assert wrong_hash[:16] in home.railhouse("erase", "--file", wrong, expect=1).stderr
    assert "did you mean 'tickets/may.csv'" in home.railhouse("erase", "--file", "tickets/mai.csv", expect=1).stderr
    bystander = home.write("landing/tickets/kept here.parquet", "not Railhouse's")
    home.railhouse("erase", "--file", wrong_hash[:16])
    assert bystander.exists()
    assert home.query("select destination_city from passengers.fct_travel_chain_links order by 1") == [("A",), ("B",)]
    assert home.files_holding("rider-0815") == []
    home.write("inbox/tickets/again.csv", content)
    assert [entry.status for entry in home.land() if entry.content_hash == wrong_hash] == ["refused"] * 3


@pytest.mark.parametrize("later", [tickets("a,p,A,B,2020-01-01", "b,p,A,X,2020-01-02"), "no,ticket\n1,2\n"])
def test_a_name_that_has_had_a_good_content_is_not_withdrawn_by_a_guess(home, later):
    home.write("inbox/tickets/daily.csv", tickets("a,p,A,B,2020-01-01"))
    (good,) = home.land()
    home.write("inbox/tickets/daily.csv", later)
    assert good.content_hash[:16] in home.railhouse("erase", "--file", "tickets/daily.csv", expect=1).stderr
    assert len(home.rows(home.land()[0])) == 1
