import duckdb

from railhouse.landing import bundles
from railhouse.landing.sources import rows_sql, sources_of
from railhouse.settings import load_settings


def test_bundles_hold_the_same_rows_as_files_come_and_are_read_again(home, monkeypatch):
    monkeypatch.setattr(bundles, "FILES_A_BUNDLE", 2)
    folder = home.workspace.build / "bundles"

    def deliver(day, signal, value):
        home.write(
            f"inbox/equipment_logs/T1-1-2024010{day}.csv", f"recorded_at,{signal}\n2024-01-0{day} 08:00,{value}\n"
        )

    def made():
        sources = sources_of(home.workspace, load_settings(home.workspace), home.land())
        with duckdb.connect() as database:
            plain, joined = (each["equipment_logs"] for each in (sources, bundles.bundled(database, sources, folder)))
            rows = [
                database.sql(f"{rows_sql(database, each)} order by file_number").fetchall() for each in (plain, joined)
            ]
        assert repr(rows[0]) == repr(rows[1])
        assert len(joined.paths) == (len(plain.paths) + 1) // 2
        return {path: path.stat().st_mtime_ns for path in folder.iterdir()}

    for day in (1, 2, 3):
        deliver(day, "volts", day)
    first = made()
    deliver(4, "state", "open")
    second = made()
    assert first.items() < second.items()
    home.configure("timezone: Asia/Tokyo")
    assert not made().keys() & second.keys()


def test_a_damaged_file_is_left_to_fail_its_own_models(home, monkeypatch):
    monkeypatch.setattr(bundles, "FILES_A_BUNDLE", 2)
    for number in (1, 2):
        home.write(f"inbox/stations/{number}.csv", f"station_id\n{number}\n")
    sources = sources_of(home.workspace, load_settings(home.workspace), home.land())
    sources["stations"].paths[0].write_bytes(b"PAR1 not Parquet PAR1")
    with duckdb.connect() as database:
        assert bundles.bundled(database, sources, home.workspace.build)["stations"] == sources["stations"]
