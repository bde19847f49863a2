"""From untidy downloads to cleaned records, through `railhouse build`."""

import shutil
from datetime import date, datetime

import duckdb
import pytest
from support import Home, csv_of

ODD_NAME = """{{ 1 }} "a'; --"""
FIRST = """recorded_at,channel,fault_type,volts,mode,speed_kmh,Driver ID,spare
2024-03-01 08:00,A,,24.0,FS,10,person-4711,
2024-03-01 08:10,A,,24.0,FS,20,person-4711,
2024-03-01 08:20,A,,,,20,person-4711,
2024-03-01 08:30,A,,99.5,XX,9999,person-4711,
2024-03-01 08:40,A,STM,ERR,OS,30,person-4711,
2024-03-01 08:40,A,,23.0,OS,30,person-4711,
2024-03-01 08:50,A,BTM,22.5,OS,40,person-4711,
2000-01-01 00:00,A,,24.0,FS,0,person-4711,
2024-03-01 09:00,A,,2"""
LATER = csv_of(
    [
        ["recorded_at", "channel", "fault_type", "Volts", "mode", "speed_kmh", ODD_NAME, "repaired_signals"],
        ["2024-03-01 08:50", "A", "", "22.5", "OS", "40", "=1+1", "1"],
        ["2024-03-01 09:40", "A", "STM", "25", "FS", "50", "", "2"],
        ["2024-03-02 00:10", "A", "", "", "FS", "0", "b'c", "3"],
        ["2204-03-02 00:10", "A", "STM", "24", "FS", "0", "d", "4"],
    ]
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("cleaning"))
    home.configure("timezone: Asia/Shanghai")
    home.write(
        "inbox/signal_ranges/a.csv",
        "signal,lowest,highest,codes,default_value\nVOLTS,18,30,,20\nmode,,,FS OS,\nvolt,0,1,,\n",
    )
    home.write("inbox/work_orders/a.csv", "train_id,opened_at,fault_type\nT1,2024-03-01 07:00,STM\nT7,2024-02-01,\n")
    home.write("inbox/equipment_logs/T1-1-20240301-090000.csv", FIRST)
    home.railhouse("build")
    home.write("inbox/equipment_logs/T1_1_20240302_090000 (2).csv", LATER)
    home.summary = home.railhouse("build").stdout
    return home


def test_values_are_checked_and_filled_and_the_raw_ones_kept(built):
    records = "select strftime(recorded_at, '%d %H:%M'), fault_type, volts, mode, speed_kmh, spare, repaired_signals"
    assert built.query(f"{records} from equipment.fct_equipment_records order by recorded_at") == [
        ("01 00:00", None, 24, "FS", 0, None, 0),
        ("01 08:00", None, 24, "FS", 10, None, 0),
        ("01 08:10", None, 24, "FS", 20, None, 0),
        ("01 08:20", None, 24, "FS", 20, None, 2),
        ("01 08:30", None, 20, "FS", 20, None, 3),
        ("01 08:40", "STM", 20, "OS", 30, None, 1),
        ("01 08:50", None, 22.5, "OS", 40, None, 0),
        ("01 09:40", "STM", 25, "FS", 50, None, 1),
        ("02 00:10", None, 20, "FS", 0, None, 1),
    ]
    repairs = "select signal, flag, raw_value, filled_value from equipment.fct_signal_repairs"
    assert built.query(f"{repairs} where raw_value is not null order by recorded_at, signal") == [
        ("mode", "unknown_code", "XX", "FS"),
        ("speed_kmh", "out_of_range", "9999", "20"),
        ("volts", "out_of_range", "99.5", "20"),
        ("volts", "unreadable", "ERR", "20"),
    ]


def test_new_firmware_adds_columns_under_their_own_names_and_earlier_rows_stay_empty(built):
    column = '"' + ODD_NAME.replace('"', '""') + '"'
    values = built.query(f"select {column} from equipment.fct_equipment_records order by recorded_at")
    assert values == [(None,)] * 6 + [("=1+1",), ("=1+1",), ("b'c",)]
    assert built.query("select sum(columns('repaired_signals_.*')) from equipment.fct_equipment_records") == [(6,)]


def test_nothing_is_lost_silently(built):
    for remark in (
        "too few fields",
        "same instant: 2",
        "clock reset: 1",
        "waiting: 1",
        "the signal volt,",
        "too little history",
    ):
        assert remark in built.summary
    displaced = (
        "select fault_type, signals like 'volts=2%; mode=OS%' from equipment.fct_displaced_records order by loaded_row"
    )
    assert built.query(displaced) == [(None, True), ("BTM", True)]
    assert built.query("select regular_name from equipment.fct_downloads order by 1") == [
        ("T1-1-20240301-085000",),
        ("T1-1-20240302-001000",),
    ]
    stored = [path for folder in ("landing", "build", "published") for path in (built.path / folder).rglob("*.*")]
    assert not [path for path in stored if path.is_file() and b"person-4711" in path.read_bytes()]


def test_episodes_repeats_and_unknown_risks(built):
    assert built.query("select fault_type, started_at, ended_at from equipment.fct_fault_episodes") == [
        ("STM", datetime(2024, 3, 1, 8, 40), datetime(2024, 3, 1, 9, 40))
    ]
    assert built.query("select train_id, has_repeat_in_7_days from equipment.fct_work_order_repeats order by 1") == [
        ("T1", True),
        ("T7", None),
    ]
    assert built.query("select train_id from equipment.fct_overdue_downloads") == [("T7",)]
    risks = (
        "select train_id, as_of_date, probability, reasons like '%too little history%' from equipment.fct_fault_risks"
    )
    assert built.query(f"{risks} order by 1") == [(train, date(2024, 3, 2), None, True) for train in ("T1", "T7")]


def test_one_more_day_reads_only_its_own_file_and_equals_a_full_refresh(built, tmp_path):
    home = Home(shutil.copytree(built.path, tmp_path / "copy"))
    day_rows = "select rowid, history_hash from intermediate.{} where recorded_date < '2024-03-03' order by 1"

    def cleaned():
        with duckdb.connect(home.workspace.build / "railhouse.duckdb", read_only=True) as build:
            return [
                build.sql(day_rows.format(table)).fetchall()
                for table in ("int_file_days", "int_day_counts", "int_repairs", "int_signal_days")
            ]

    before = cleaned()
    home.write("inbox/equipment_logs/T1-1-20240303-090000.csv", "recorded_at,volts,newest\n2024-03-03 08:00,,5\n")
    home.railhouse("build")
    assert cleaned() == before
    marts = home.marts("equipment")
    home.railhouse("build", "--full-refresh")
    assert home.marts("equipment") == marts


def test_a_public_alarm_log_gives_its_known_counts_by_settings_alone(home, public_data):
    home.write("inbox/equipment_logs/alarms.csv.gz", (public_data / "accelerator_alarms/alarms.csv.gz").read_bytes())
    columns = "columns: {train_id: FAULT_MEMBER, recorded_at: SYSTEM_TS, channel: FAULT_CODE"
    home.configure(f"feeds:\n  equipment_logs:\n    {columns}}}")
    home.railhouse("build")
    assert home.query("select rows_repeated - rows_displaced, records_used from equipment.dim_equipment_period") == [
        (pytest.approx(25_719, abs=5), 68_395 - 25_719 - 5)
    ]
    home.configure(
        f"feeds:\n  equipment_logs:\n    {columns}}}\n"
        f"    keep: {{PRIORITY: 3, ACTIVE: Y}}\n    constants: {{fault_type: alarm}}"
    )
    assert "Scored by" in home.railhouse("build").stdout
    assert home.query(
        "select sum(fault_records), count(*), count(distinct started_at::date) from equipment.fct_fault_episodes"
    ) == [(3068, 336, 58)]
