"""Recorder logs: names that give the train, and columns that nobody declared."""

import io
import math
import zipfile
from itertools import pairwise

import pyarrow as pa
import pytest
from support import csv_of, workbook

from railhouse.errors import FileRefusedError
from railhouse.landing import store
from railhouse.landing.card_names import CARD_NAMES
from railhouse.landing.readers import delimited
from railhouse.landing.signals import key_of
from railhouse.simulation.formats import parquet

NAME = "T1-A-20240101-120000.csv"


@pytest.fixture
def log(read):
    def log(content, name=NAME, **settings):
        result = read(content, "equipment_logs", name=name, **settings)
        result.numbers = lambda signal: [
            "gap" if value is not None and math.isnan(value) else value
            for value in result.column(f"number_{key_of(signal)}")
        ]
        result.texts = lambda signal: result.column(f"text_{key_of(signal)}")
        result.profiles = {profile.name: profile for profile in result.findings.signals.values()}
        return result

    return log


def one_signal(*cells, delimiter=","):
    return csv_of([{"recorded_at": f"2024-01-01 08:00:{at:02}", "x": cell} for at, cell in enumerate(cells)], delimiter)


@pytest.mark.parametrize(
    ("name", "train", "cab"),
    [
        ("2010-1-20180301-120000.csv", "2010", "1"),
        ("depot/CRH2A-2010-00-20180301-120000.csv.gz", "CRH2A-2010", "00"),
        ("CRH2A_2010_1_20180301_120000.csv", "CRH2A-2010", "1"),
        ("T_01-head-2018-03-01-12-00-00.csv", "T_01", "head"),
        ("T1_B-20180301_1200 (2).csv", "T1", "B"),
        ("Copy of T1 - A - 20180301120000 - final.xlsx", "T1", "A"),
        ("副本Ｔ１－头－20180301－120000.csv", "T1", "头"),
        ("201-2-180301-120000.csv", "201", "2"),
        ("export-logs-20240101-1200.csv", None, None),
        ("logs-2024-01-01-120000.csv", None, None),
        ("T1-20240101-120000.csv", None, None),
        ("download.csv", None, None),
    ],
)
def test_a_name_gives_its_train_and_cab_or_nothing(name, train, cab):
    named = CARD_NAMES.read(name)
    assert (named.get("train_id"), named.get("cab")) == (train, cab)


def test_a_column_comes_before_the_name_and_the_name_before_a_constant(log):
    content = "recorded_at,train_id,x\n2024-01-01,T9,1\n2024-01-02,,1\n"
    assert log(content, constants={"train_id": "T5"}).column("train_id") == ["T9", "T1"]
    assert log(one_signal(1), name="a.csv", constants={"train_id": "T5"}).column("train_id") == ["T5"]
    with pytest.raises(FileRefusedError, match="no train_id: name it train-cab-date-time"):
        log(one_signal(1), name="a.csv")


@pytest.mark.parametrize(
    ("cells", "numbers", "is_coded"),
    [
        (["1", "", "-2.5"], [1, "gap", -2.5], False),
        (["1,5", "1.234,5", " 2 "], [1.5, 1234.5, 2], False),
        (["1.234", "2,5"], [1234, 2.5], False),
        (["20", "ERR", "1e-3", "NaN"], [20, "gap", 0.001, "gap"], False),
        (["1", "1-2", "3"], [1, "gap", 3], False),
        (["-", "-", "２４．５"], ["gap", "gap", 24.5], False),
        (["10", "FFFF", "11"], [10, "gap", 11], False),
        (["10", "0A", "11"], [10, "gap", 11], True),
        (["007", "0", "10"], [7, 0, 10], True),
        (["FS", "OS", "2"], ["gap", "gap", 2], True),
        (["12345678901234567890"], ["gap"], True),
    ],
)
def test_no_reading_is_rejected_and_what_is_not_a_plain_number_keeps_its_text(log, cells, numbers, is_coded):
    result = log(one_signal(*cells, delimiter=";"))
    assert (result.rejections, result.numbers("x"), result.profiles["x"].is_coded) == ([], numbers, is_coded)
    if result.profiles["x"].has_text:
        assert result.texts("x") == [None if cell == "NaN" else cell for cell in cells]


def test_an_ambiguous_decimal_mark_names_the_signal(log):
    with pytest.raises(FileRefusedError, match=r"the signal x.*decimal_mark"):
        log(one_signal("1,234", delimiter=";"))


@pytest.mark.parametrize("settings", [{}, {"decimal_mark": ","}])
def test_a_workbooks_stored_readings_are_never_thousands(log, settings):
    rows = [["recorded_at", "x", "y"], ["2024-01-01", 1.234, 1.234], ["2024-01-02", 7, "2,5"]]
    result = log(workbook(rows), **settings)
    assert (result.numbers("x"), result.numbers("y")) == ([1.234, 7], [1.234, 2.5])


def test_text_late_in_a_file_and_signals_of_later_members_are_kept(log, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 100)
    assert log(one_signal(*[1] * 50) + "2024-01-02,1\n" * 200 + "2024-01-03,ERR\n").texts("x")[-1] == "ERR"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("T1-A-20240101-120000.csv", one_signal(1))
        archive.writestr("T2-B-20240101-120000.csv", "recorded_at,X,y\n2024-01-01,2,\n")
    result = log(content.getvalue(), name="cards.zip")
    assert (result.column("train_id"), result.numbers("x"), result.numbers("y")) == (
        ["T1", "T2"],
        [1, 2],
        [None, "gap"],
    )


def test_signals_survive_a_wrong_first_guess_at_the_date_order(log):
    result = log("recorded_at;mode;x\n3/13/2024;FS;1.234\n3/14/2024;OS;2,5\n")
    assert (result.texts("mode"), result.numbers("x")) == (["FS", "OS"], [1234, 2.5])


def test_the_hour_that_clocks_repeat_follows_the_order_of_the_rows(log):
    clock = ["01:40", "02:00", "02:20", "02:40", "02:00", "02:20", "02:40", "03:00"]
    result = log(csv_of([{"recorded_at": f"2024-10-27 {time}", "x": 1} for time in clock]), timezone="Europe/Berlin")
    assert {(later - time).seconds for time, later in pairwise(result.column("recorded_at"))} == {1200}


@pytest.mark.parametrize(
    "header", ["driver_staff_no", "Driver Card ID", "cab1_driver_id", "DRV_ID", "DRIVERID", "司机编码", "Driver"]
)
def test_a_persons_column_is_named_and_not_read(log, header):
    result = log(f"recorded_at,{header},x\n2024-01-01,4711,1\n")
    assert (list(result.profiles), len(result.findings.notes)) == (["x"], 1)


def test_people_are_not_signals_and_like_names_are_not_confused(log):
    result = log("recorded_at,Driver ID,司机号,passenger_id,driver_vigilance,di1_12,di11_2\n2024-01-01,d,d,p,1,2,3\n")
    assert list(result.profiles) == ["driver_vigilance", "di1_12", "di11_2"]
    with pytest.raises(FileRefusedError, match="'temp c' appears twice"):
        log("recorded_at,Temp_C,temp c\n2024-01-01,1,2\n")


def test_a_title_gbk_a_cut_line_and_words_for_no_fault(log):
    lines = [
        "运行记录 2024",
        "recorded_at,fault_type,sig_0001,模式",
        "2024-01-01,正常,1,完全监控",
        "2024-01-02,应答器故障,2,目视",
    ]
    result = log("\r\n".join([*lines, "2024-01-03,0", "2024-01-04,0,3,目视"]).encode("gbk"))
    assert (result.column("fault_type"), result.rejected) == ([None, "应答器故障", None], [(5, None)])
    assert (result.numbers("sig_0001"), result.texts("模式")) == ([1, 2, 3], ["完全监控", "目视", "目视"])


def test_a_time_in_two_columns_and_typed_parquet(log):
    result = log("Day,Clock,x\n31.01.2024,8:05:09,1\n", columns={"recorded_at": "Day + Clock"})
    assert (str(result.rows[0]["recorded_at"]), list(result.profiles)) == ("2024-01-31 08:05:09", ["x"])
    result = log(parquet(pa.table({"recorded_at": ["2024-01-01"], "x": pa.array([12.3], pa.float32()), "on": [True]})))
    assert (result.numbers("x"), result.texts("on")) == ([12.3], ["true"])


def test_many_files_land_in_order_and_a_nameless_copy_spoils_none(home):
    count = round(store.SECONDS_WORTH_PROCESSES / store.SECONDS_A_SMALL_FILE) + 10
    for number in range(count):
        home.write(f"inbox/equipment_logs/{number:03} nameless.csv", one_signal(number))
        home.write(f"inbox/equipment_logs/T{number:03}-A-20240101-120000.csv", one_signal(number))
    loaded = [entry for entry in home.land() if entry.status == "loaded"]
    assert [home.rows(entry)[0]["train_id"] for entry in loaded] == [f"T{number:03}" for number in range(count)]
    home.configure("timezone: Asia/Shanghai")
    assert [home.rows(entry)[0]["recorded_at"].hour for entry in home.land() if entry.status == "loaded"] == [0] * count
