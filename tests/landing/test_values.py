"""Spellings of times, numbers and codes."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import TICKET_HEADER, csv_of

from railhouse.errors import FileRefusedError


@pytest.fixture(scope="session")
def column(read):
    """Read some cells as one column of tickets. A rejected cell gives the word 'rejected'."""

    def column(name, cells, delimiter=",", beside=(), **settings):
        base = dict(zip(TICKET_HEADER.split(","), ["", "p", "1", "2", "2020-01-01"], strict=True))
        rows = [base | {"ticket_id": index, name: cell} | dict(beside) for index, cell in enumerate(cells)]
        loaded = {row["ticket_id"]: row[name] for row in read(csv_of(rows, delimiter), **settings).rows}
        return [loaded.get(str(index), "rejected") for index in range(len(cells))]

    return column


@pytest.mark.parametrize(
    "spelling",
    [
        *("2020-01-19 18:46:00", "2020-01-19T18:46", "2020/1/19 18:46", "2020-01-19 18:46:00.000000000"),
        *("19/01/2020 18:46", "1/19/2020 6:46 PM", "19.01.2020, 18.46", "1/19/20 18:46", "19-JAN-20 06.46.00 PM"),
        *(
            "19 January 2020 18:46",
            "Jan 19, 2020 6:46 p.m.",
            "Sun, 19 Jan 2020 10:46:00 GMT",
            "2020年1月19日 18:46",
            "2020年1月19日 18时46分",
            "2020/1/19 下午6:46",
            "Sun Jan 19 18:46:00 2020",
        ),
        *("2020-01-19T10:46:00Z", "2020-01-19 16:16:00+05:30", "2020-01-19T05:46:00-0500", "2020-01-19 18:46 UTC+8"),
        *("20200119184600", "202001191846", "20200119T104600Z", "43849.781944"),
        *("1579430760", "1579430760.0", "1579430760000", "1579430760000000", "1579430760000000000"),
    ],
)
def test_spellings_of_one_instant(column, spelling):
    assert column("departed_at", [spelling], timezone="Asia/Shanghai") == [datetime(2020, 1, 19, 10, 46)]


def test_times_that_do_not_exist_are_rejected(column):
    cells = [
        "2021-02-29",
        "2020-13-01",
        "2020-01-01 25:00",
        "2020-01-01 10:61",
        "0202-01-01",
        "10:30",
        "31/04/2020",
        "12",
    ]
    assert set(column("arrived_at", cells)) == {"rejected"}


def test_edges_of_the_clock(column):
    cells = ["2020-01-01 24:00", "2020-01-02 12:00 AM", "2020-01-02", "0000-00-00 00:00:00", "NULL"]
    assert column("arrived_at", cells) == [datetime(2020, 1, 2)] * 3 + [None] * 2


@given(
    zone=st.sampled_from(["Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kathmandu"]),
    near=st.sampled_from([datetime(2024, 3, 31), datetime(2024, 10, 27), datetime(2018, 2, 17), datetime(2044, 10, 1)]),
    minutes=st.lists(st.integers(-600, 2400), min_size=1, max_size=30),
)
def test_local_times_follow_the_zones_rules(column, zone, near, minutes):
    times = [near + timedelta(minutes=minute) for minute in minutes]
    expected = [time.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC).replace(tzinfo=None) for time in times]
    assert column("departed_at", times, timezone=zone) == expected


def test_the_whole_column_decides_day_and_month(column, monkeypatch):
    monkeypatch.setattr("railhouse.landing.readers.delimited.BLOCK_CHARACTERS", 500)
    early = ["01/02/2020"] * 300
    assert column("departed_at", [*early, "13/02/2020"])[0] == datetime(2020, 2, 1)
    assert column("departed_at", [*early, "02/13/2020"])[0] == datetime(2020, 1, 2)
    assert column("departed_at", early[:1], beside={"booked_at": "12/31/2019"}) == [datetime(2020, 1, 2)]
    assert column("departed_at", ["05/05/2020"]) == [datetime(2020, 5, 5)]


@pytest.mark.parametrize("cells", [["01/02/2020", "03/04/2020"], ["13/02/2020", "02/13/2020"], ["19/01/20"]])
def test_an_undecided_date_order_is_refused_until_it_is_set(column, cells):
    with pytest.raises(FileRefusedError, match=r"departed_at.* lines? 2.*feeds\.tickets\.date_order"):
        column("departed_at", cells)
    assert column("departed_at", cells, date_order="dmy")[0].day == int(cells[0][:2])


@pytest.mark.parametrize(
    "spelling",
    [
        "1234.5",
        "1,234.50",
        "1.234,5",
        "1234,5",
        "1 234,5",
        "1\xa0234,50 €",
        "$1,234.5",
        "1'234.5",
        "1.2345E+3",
        "１２３４.５",
    ],
)
def test_spellings_of_one_amount(column, spelling):
    assert column("fare", [spelling]) == [Decimal("1234.5")]


def test_spellings_of_a_negative_amount(column):
    assert set(column("fare", ["-12.5", "−12.5", "(12.50)", "12.5-", "-€12.5"])) == {Decimal("-12.5")}


def test_what_is_not_a_number_is_rejected_and_what_is_nothing_is_null(column):
    assert set(column("distance_km", ["about 5", "inf", "1e999", "1,2,3", "-5", "5 mi", "#DIV/0!", "0x10"])) == {
        "rejected"
    }
    assert column("distance_km", ["", "n/a", "NaN", "5 km"]) == [None, None, None, 5]


def test_the_whole_column_decides_the_decimal_mark(column):
    assert column("distance_km", ["1.318", "12,5"], ";") == [1318, 12.5]
    assert column("distance_km", ["1.318", "12.5"], ";") == [1.318, 12.5]
    assert column("distance_km", ["1,318", "12.5"]) == [1318, 12.5]
    assert column("distance_km", ["1.318"], ";", beside={"fare": "9,90"}) == [1318]
    assert column("distance_km", ["1.318", "256.125"], ";") == [1.318, 256.125]
    assert column("distance_km", ["1.318"]) == [1.318]


@pytest.mark.parametrize(
    ("cells", "delimiter"), [(["1.318", "256"], ";"), (["1,318", "256"], ","), (["1.318", "1,5", "1.5"], ",")]
)
def test_an_undecided_decimal_mark_is_refused_until_it_is_set(column, cells, delimiter):
    with pytest.raises(FileRefusedError, match=r"distance_km.*line 2.*feeds\.tickets\.decimal_mark"):
        column("distance_km", cells, delimiter)
    assert column("distance_km", cells, delimiter, decimal_mark=cells[0][1])[0] == 1.318


def test_a_fraction_is_never_rounded_to_a_whole_number(read):
    result = read("passenger_id,birth_year\na,1989.0\nb,1989.5\n", "passengers")
    assert (result.column("birth_year"), result.rejected) == ([1989], [(3, "birth_year")])


def test_yes_and_no_words(column):
    cells = ["Yes", "TRUE", "1", "ja", "是", "No", "f", "0", "non", "", "maybe"]
    assert column("is_points_redemption", cells) == [True] * 5 + [False] * 4 + [None, "rejected"]


def test_an_unknown_status_is_rejected_not_counted_as_valid(column):
    assert column("status", [" Valid ", "REFUNDED", "canceled", "", "R"]) == [
        "valid",
        "refunded",
        "cancelled",
        None,
        "rejected",
    ]


def test_words_for_nothing_are_no_person_but_may_be_a_station(column):
    assert column("purchaser_id", ["NULL", "NA", "None", "123.00"]) == [None, None, None, "123"]
    assert set(column("purchaser_id", ["1.23457E+17", "1.23457E17", "#REF!"])) == {"rejected"}
    assert column("origin_station_id", ["NULL", "NA", "None"]) == ["rejected", "NA", "None"]


def test_full_width_letters_match_but_names_keep_their_signs(column):
    assert column("origin_station_id", ["ＨＺ０１", "北京（南）", "№①"]) == ["HZ01", "北京（南）", "№①"]
