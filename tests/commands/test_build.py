"""`railhouse build` and plain `dbt build`."""

import shutil
import subprocess
import sys

import duckdb
import pytest
from browser import every_page
from support import Home, tickets

from railhouse.locking import lock
from railhouse.project import PROJECT

TRIPS = tickets("a,rider-4711,A,B,2020-01-01 08:00", "b,rider-4711,C,A,2020-01-05 08:00")
# The demo's tests run them.
WITHOUT_UNIT_TESTS = "--exclude-resource-type=unit_test"
COLUMNS = "select table_schema, table_name, column_name, data_type from information_schema.columns order by all"


def test_an_empty_workspace_gives_the_same_empty_tables_by_either_command(home, tmp_path):
    home.railhouse("init")
    assert "To add data" in home.railhouse("build").stdout
    assert home.query("from ops.fct_files") == []
    plain = Home(tmp_path / "not there yet")
    assert "To add data" in plain.dbt_build(WITHOUT_UNIT_TESTS).stdout
    assert plain.query(COLUMNS) == home.query(COLUMNS)
    assert plain.marts() == home.marts()
    assert not any(home.marts().values())
    home.railhouse("report")
    for page, tab in every_page(home):
        assert tab.locator("section.first .state.good").count() == 0
        assert tab.locator("section .state").first.get_attribute("class") == "state unknown"
        assert all(f"inbox/{feed}/ needed" in tab.inner_text("main") for feed in page.needs)


def test_the_summary_names_what_needs_attention_and_no_id_leaves_private(tmp_path):
    home = Home(tmp_path / "it's [a] year=2020 wörk*space")
    home.write(
        "inbox/tickets/{{ 1 + 1 }}'; --.csv", TRIPS + "c,rider-4711,A,B,rider-4711\nd,rider-4711,A,B,2999-01-01\n"
    )
    home.write("inbox/tickets/wrong.csv", TRIPS.replace("departed_at", "departure"))
    home.write("inbox/ticket/astray.csv", TRIPS)
    summary = home.railhouse("build").stdout
    for expected in (
        "1 loaded, 0 duplicate, 1 refused",
        "Refused tickets/wrong.csv: missing required column departed_at (closest header: 'departure')",
        "tickets/{{ 1 + 1 }}'; --.csv: 1 rejected, such as line 4: departed_at",
        "inbox/ticket is not a feed's folder; did you mean 'tickets'?",
        "as of 2020-01-05",
        "waiting: 1",
        str(home.workspace.published_database),
    ):
        assert expected in summary
    assert home.query("select rows_read, rows_loaded, rows_rejected from ops.fct_files where status = 'loaded'") == [
        (4, 3, 1)
    ]
    assert home.query("select passenger_id from ids") == [("rider-4711",)]
    assert {path.relative_to(home.path).parts[0] for path in home.files_holding("rider-4711")} == {"private"}


def test_dbt_is_skipped_only_while_nothing_changes(home):
    home.write("inbox/tickets/a.csv", TRIPS)
    assert "Nothing has changed" not in home.railhouse("build").stdout
    assert "Nothing has changed" in home.railhouse("build").stdout
    marts = home.marts()
    shutil.rmtree(home.workspace.published)
    shutil.rmtree(home.workspace.inbox)
    home.railhouse("build")
    assert home.marts() == marts


def test_a_reader_keeps_its_snapshot_and_a_narrowed_build_publishes_nothing(home):
    home.write("inbox/tickets/a.csv", TRIPS)
    home.railhouse("build")
    count = "select count(*) from passengers.fct_travel_chain_links"
    home.write("inbox/tickets/b.csv", tickets("c,rider-4711,A,B,2020-01-09 08:00"))
    home.dbt_build("--select", "+fct_travel_chain_links")
    with duckdb.connect(home.workspace.published_database, read_only=True) as reader:
        assert reader.sql(count).fetchall() == [(3,)]
        home.railhouse("build")
        assert reader.sql(count).fetchall() == [(3,)]
    assert home.query(count) == [(4,)]


def test_a_failed_domain_keeps_its_last_tables_and_says_so(home, tmp_path):
    home.write("inbox/tickets/a.csv", TRIPS)
    home.railhouse("build")
    before, built = (home.marts(), home.query("select built_at from ops.fct_domains where domain = 'passengers'"))
    broken = tmp_path / "project"
    shutil.copytree(PROJECT, broken, ignore=shutil.ignore_patterns(".*", "target", "logs", "demo", "workspace"))
    (broken / "tests/dbt/passengers/always_fails.sql").write_text("select * from {{ ref('dim_passengers') }}")
    home.write("inbox/tickets/b.csv", tickets("c,rider-4711,A,B,2020-01-09 08:00"))
    command = [sys.executable, "-c", "from railhouse.cli import main; main()", "build", "--home", home.path]
    failed = subprocess.run(command, cwd=broken, capture_output=True, text=True)
    assert (failed.returncode, "always_fails" in failed.stderr, "its tables are stale" in failed.stdout) == (
        3,
        True,
        True,
    )
    assert home.marts() == before
    assert home.query("select distinct built_at from ops.fct_domains where is_stale") == built
    home.railhouse("report")
    assert "Out of date: passengers" in (home.workspace.report / "marketing.html").read_text()
    assert home.query("select count(*) from ops.fct_files") == [(2,)]


@pytest.mark.parametrize("trouble", ["setting", "lock", "secret"])
def test_both_commands_stop_with_the_cause(home, trouble):
    home.write("inbox/tickets/a.csv", TRIPS)
    if trouble == "setting":
        home.configure("passengers: {transfer_minuts: 5}")
    elif trouble == "lock":
        lock(home.workspace)
    else:
        home.land()
        (home.workspace.private / "secret").unlink()
    cause = {"setting": "transfer_minuts", "lock": "Another build is already running", "secret": "secret is missing"}[
        trouble
    ]
    assert cause in home.railhouse("build", expect=1).stderr
    assert cause in home.dbt_build(expect=2).stdout
    assert not home.workspace.published_database.exists()
