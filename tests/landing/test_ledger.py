"""What is stored, and when a file is read again."""

import hashlib
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import Home, tickets

from railhouse.errors import RailhouseError
from railhouse.landing import drafts, store
from railhouse.landing.ledger import FORMAT_VERSION, Ledger

ONE = tickets("a,rider-4711,1,2,2020-01-01 08:00")
TWO = tickets("b,rider-4711,2,1,2020-01-02 08:00", "c,rider-4711,2,1,never")


def statuses(entries):
    return [(entry.path, entry.status) for entry in entries]


def test_a_refused_file_does_not_stop_the_others(home):
    home.write("inbox/tickets/a.csv", "ticket_id,origin_station_id\n")
    home.write("inbox/tickets/b/c.csv", TWO)
    home.write("inbox/tickets/~$open.xlsx", "lock")
    refused, loaded = home.land()
    assert statuses([refused, loaded]) == [("a.csv", "refused"), ("b/c.csv", "loaded")]
    assert (loaded.rows_loaded, loaded.rows_rejected) == (1, 1)


def test_a_file_is_known_by_its_content(home):
    path = home.write("inbox/tickets/a.csv", ONE)
    home.land()
    home.write("inbox/tickets/copy.csv", ONE)
    home.land()
    before = path.stat()
    path.write_text(ONE.replace("a,", "z,"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert statuses(home.land()) == [("a.csv", "loaded"), ("copy.csv", "duplicate"), ("a.csv", "loaded")]


def test_files_land_by_modification_time_then_path(home):
    for name, modified in (("a", 2), ("c", 1), ("b", 1)):
        os.utime(home.write(f"inbox/stations/{name}", f"station_id\n{name}\n"), (modified, modified))
    assert [entry.path for entry in home.land()] == ["b", "c", "a"]


def test_unchanged_files_are_not_opened_again(home, monkeypatch):
    home.write("inbox/tickets/a.csv", ONE)
    home.write("inbox/tickets/refused.csv", "nothing useful")
    first = home.land()
    monkeypatch.delattr("hashlib.file_digest")
    monkeypatch.delattr(drafts, "convert")
    assert home.land() == first


def test_new_settings_land_files_again_in_their_old_order_and_keep_what_cannot(home):
    gone = home.write("inbox/tickets/gone.csv", ONE)
    renamed = home.write("inbox/tickets/old_name.csv", TWO)
    before = home.land()
    gone.unlink()
    renamed.rename(renamed.with_name("new_name.csv"))
    home.configure("timezone: Asia/Shanghai")
    kept, again, _ = home.land()
    assert (kept.has_old_settings, home.rows(kept)[0]["departed_at"].hour) == (True, 8)
    assert (again.has_old_settings, home.rows(again)[0]["departed_at"].hour) == (False, 0)
    assert (again.file_number, again.landed_at) == (before[1].file_number, before[1].landed_at)
    assert len(list((home.path / "landing/tickets").glob("*.parquet"))) == 2


def test_settings_that_refuse_a_landed_file_lose_nothing(home):
    home.write("inbox/tickets/a.csv", ONE)
    home.land()
    home.configure("feeds: {tickets: {keep: {Mode: rail}}}")
    (entry,) = home.land()
    assert (entry.status, entry.has_old_settings, len(home.rows(entry))) == ("loaded", True, 1)
    assert "Mode" in entry.reason
    home.configure("")
    (entry,) = home.land()
    assert (entry.has_old_settings, entry.reason) == (False, None)


def test_a_refused_file_lands_once_settings_map_it(home):
    home.write("inbox/tickets/a.csv", ONE.replace("passenger_id", "Who"))
    assert statuses(home.land()) == [("a.csv", "refused")]
    home.configure("feeds: {tickets: {columns: {passenger_id: Who}}}")
    assert statuses(home.land()) == [("a.csv", "loaded")]


def test_an_interrupted_file_counts_for_nothing_and_lands_next_time(home, monkeypatch):
    home.write("inbox/tickets/a.csv", ONE)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Ledger, "record", lambda *_: 1 / 0)
        home.land()
    (entry,) = home.land()
    assert len(home.rows(entry)) == len(list((home.path / "landing/tickets").iterdir())) == 1


def test_a_file_that_is_still_being_copied_waits(home, monkeypatch):
    path = home.write("inbox/tickets/a.csv", ONE)
    draft = drafts.Drafter.draft
    with monkeypatch.context() as patch:
        patch.setattr(drafts.Drafter, "draft", lambda *arguments: (draft(*arguments), path.write_text(TWO))[0])
        assert "changed while" in home.land()[0].reason
    assert [entry.rows_loaded for entry in home.land() if entry.is_in_inbox] == [1]


def test_a_lost_stored_file_lands_again(home):
    home.write("inbox/tickets/a.csv", ONE)
    (entry,) = home.land()
    rows = home.rows(entry)
    shutil.rmtree(home.path / "landing/tickets")
    assert home.rows(home.land()[0]) == rows
    os.truncate(store.stored_files(home.workspace, entry).rows, 100)
    assert home.rows(home.land()[0]) == rows


def test_ids_become_keys_that_differ_between_workspaces(home, tmp_path):
    keys = []
    for each in (home, Home(tmp_path / "other")):
        each.write("inbox/tickets/a.csv", tickets("a,rider-4711,1,2,2020-01-01,rider-4711", extra=",purchaser_id"))
        each.write("inbox/passengers/a.csv", "passenger_id\nrider-4711\n")
        ticket, customer = (each.rows(entry)[0] for entry in each.land())
        assert ticket["passenger_key"] == ticket["purchaser_key"] == customer["passenger_key"]
        assert "rider-4711" not in str([ticket, customer])
        keys.append(ticket["passenger_key"])
    assert keys[0] != keys[1]
    assert (home.path / "private").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("lost", ["private/secret", "landing/ledger.sqlite"])
def test_a_lost_secret_or_ledger_stops_landing(home, lost):
    home.write("inbox/tickets/a.csv", ONE)
    home.land()
    (home.path / lost).unlink()
    with pytest.raises(RailhouseError, match=f"{lost} is missing"):
        home.land()


def test_a_newer_format_is_left_alone(home):
    home.land()
    with closing(sqlite3.connect(home.path / "landing/ledger.sqlite")) as ledger:
        assert ledger.execute("pragma user_version").fetchone() == (FORMAT_VERSION,)
        ledger.execute(f"pragma user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(RailhouseError, match="Upgrade Railhouse"):
        home.land()


def test_format_1_makes_keys_as_documented(home):
    """Stored keys must match those of later files for good."""
    home.write("private/secret", "a secret\n")
    home.write("inbox/tickets/a.csv", ONE)
    prefix = hashlib.sha256(b"a secret:passenger").hexdigest()[:32]
    expected = int.from_bytes(hashlib.sha256(f"{prefix}rider-4711".encode()).digest()[:8], signed=True)
    assert home.rows(home.land()[0])[0]["passenger_key"] == expected
