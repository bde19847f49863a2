"""Each fault leaves the last warehouse whole, and the next build equals a clean one."""

import gzip
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import duckdb
import pytest
from support import Home, tickets

from railhouse.simulation.formats import plain_csv
from railhouse.simulation.ticketing import simulate_cohort

KILLED = -signal.SIGKILL
LINES = plain_csv(
    simulate_cohort(seed=3, number=0, households=150, weeks=30).tickets.sort_by("departed_at")
).splitlines(True)
EARLY, LATE = b"".join(LINES[:100]), b"".join([LINES[0], *LINES[100:]])


def published(home):
    """With a check that the Parquet files are of the same build."""
    for schema, name, rows in home.query("select schema_name, table_name, estimated_size from duckdb_tables()"):
        assert len(duckdb.read_parquet(str(home.workspace.published / f"parquet/{schema}/{name}.parquet"))) == rows
    return home.marts(), home.query("select * exclude (trained_at) from ops.fct_model_runs order by all")


def landed(home):
    entries = [entry for entry in home.land() if entry.status == "loaded"]
    columns = ("ticket_id", "destination_station_id", "departed_at", "fare")
    return sorted(str([row[name] for name in columns]) for entry in entries for row in home.rows(entry))


def copy_of(home, path):
    return Home(shutil.copytree(home.path, path))


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    """Published, with a delivery waiting that is enough to train on."""
    home = Home(tmp_path_factory.mktemp("faults") / "before")
    home.configure("passengers: {lapse_horizon_days: 30, active_days: 60}")
    home.write("inbox/tickets/early.csv", EARLY)
    home.railhouse("build")
    home.write("inbox/tickets/late.csv", LATE)
    return home


@pytest.fixture(scope="module")
def clean(before):
    home = copy_of(before, before.path.with_name("clean"))
    home.railhouse("build")
    assert home.query("select model_id from ops.fct_model_runs") == [("lapse-1",)]
    return home


def test_a_kill_at_every_step_of_landing(tmp_path):
    def furnished(name):
        home = Home(tmp_path / name)
        home.write("inbox/tickets/a.csv", tickets("a,p,A,B,2020-01-01", "b,p,B,A,never"))
        home.write("inbox/tickets/b.csv.gz", gzip.compress(tickets("c,q,A,B,2020-01-02").encode()))
        return home

    expected = landed(furnished("clean"))
    for step in count(1):
        home = furnished(str(step))
        status = home.run(["land"], None, killed_at=("", step)).returncode
        assert landed(home) == expected
        if status != KILLED:
            break
    assert (status, step > 10) == (0, True)


def test_kills_in_landing_training_and_publishing(before, clean, tmp_path):
    home, last = copy_of(before, tmp_path / "killed"), published(before)
    # Each build is killed later than the one before, and starts from what that left.
    for path in (
        "id_maps/tickets",
        "state.safetensors",
        "run.json",
        r"issued/lapse/.*\.json",
        "published/railhouse.duckdb",
    ):
        home.railhouse("build", expect=KILLED, killed_at=(f"rename.*{path}", 1))
        assert published(home) == last, path
    home.railhouse("build", expect=KILLED, killed_at=("rename.*published/parquet", 1))
    assert home.marts() == clean.marts()
    home.railhouse("build")
    assert published(home) == published(clean)


def test_a_full_disk(before, clean, tmp_path):
    home = copy_of(before, tmp_path / "full")
    shutil.rmtree(home.workspace.build)
    # A limit on the size of files fails writes as a full disk does, and needs no privilege.
    for largest_file in (20_000, 5_000_000):
        failed = home.railhouse("build", expect=1, largest_file=largest_file)
        assert "The disk seems to be full" in failed.stderr
        assert published(home) == published(before)
    home.railhouse("build")
    assert published(home) == published(clean)


def test_of_two_builds_at_once_one_is_told_to_wait(before, clean, tmp_path):
    home = copy_of(before, tmp_path / "twice")
    with ThreadPoolExecutor() as pool:
        ended = sorted(pool.map(lambda _: home.railhouse("build", expect=None), "12"), key=lambda done: done.returncode)
    assert [done.returncode for done in ended] == [0, 1]
    assert "Try again when it ends" in ended[1].stderr
    assert published(home) == published(clean)


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz"])
def test_a_file_that_lands_while_it_is_being_copied_leaves_nothing_of_its_own(home, tmp_path, name):
    # Cut short, the last id is another ticket's, which no later version would replace.
    text = b"passenger_id,origin_station_id,destination_station_id,departed_at,ticket_id\n"
    text += b"p,A,B,2020-01-01,1001\np,B,A,2020-01-02,1002\n"
    content = gzip.compress(text) if name.endswith("gz") else text
    for size in (0, 30, len(content) - 25, len(content) - 3):
        home.write(f"inbox/tickets/{name}", content[:size])
        entry = home.land()[-1]
    assert entry.status == "loaded" or "incomplete" in entry.reason
    whole = Home(tmp_path / "whole")
    for each in (home, whole):
        each.write(f"inbox/tickets/{name}", content)
    assert landed(home) == landed(whole)


def test_a_damaged_model_keeps_the_last_tables_until_it_is_restored(clean, tmp_path):
    home = copy_of(clean, tmp_path / "damaged")
    model = home.workspace.registry / "models/lapse-1/state.safetensors"
    whole = model.read_bytes()
    model.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    assert "is damaged" in (said := home.railhouse("build", expect=3).stderr)
    assert "Restore it, or run `railhouse train`" in said
    assert published(home) == published(clean)
    model.write_bytes(whole)
    (home.workspace.build / "railhouse.duckdb").write_bytes(b"damaged too" * 2000)
    assert "can be deleted" in home.railhouse("build", expect=1).stderr
    shutil.rmtree(home.workspace.build)
    home.railhouse("build")
    assert published(home) == published(clean)


def test_a_lost_secret_stops_the_build_until_it_is_restored(before, clean, tmp_path):
    home = copy_of(before, tmp_path / "lost")
    secret = (home.workspace.private / "secret").rename(tmp_path / "backup")
    assert "Restore it from a backup" in home.railhouse("build", expect=1).stderr
    assert published(home) == published(before)
    secret.rename(home.workspace.private / "secret")
    assert [home.rows(entry)[0]["passenger_key"] for entry in home.land()] == [
        clean.rows(entry)[0]["passenger_key"] for entry in clean.land()
    ]
