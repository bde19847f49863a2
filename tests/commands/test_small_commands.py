import subprocess
import sys

import duckdb
from support import tickets

from railhouse.landing.feeds import FEEDS


def test_init_leaves_what_is_there(home):
    home.configure("timezone: Asia/Tokyo")
    home.railhouse("init")
    assert home.workspace.settings_file.read_text() == "timezone: Asia/Tokyo"
    assert {path.parent.name for path in home.workspace.inbox.glob("*/template.csv")} == set(FEEDS)


def test_check_prints_rows_and_problems_and_changes_nothing(home, tmp_path):
    home.configure("timezone: Asia/Shanghai")
    path = tmp_path / "tickets.csv"
    path.write_text(tickets("01,007,A,B,1/2/2020 00:00Z", "02,007,A,B,soon", "03,007,=A,B,1/13/2020"))
    checked = home.railhouse("check", path, "--feed", "tickets")
    assert [line.rstrip(",") for line in checked.stdout.splitlines()] == [
        FEEDS["tickets"].template.strip(),
        "01,007,A,B,2020-01-02 08:00:00",
        "03,007,'=A,B,2020-01-13 00:00:00",
    ]
    assert checked.stderr.startswith("line 3 is rejected: departed_at")
    assert [path.name for path in home.path.iterdir()] == ["railhouse.yml"]
    assert "station_id" in home.railhouse("check", path, "--feed", "stations", expect=1).stderr


def test_sql_before_any_build_says_what_to_do(home):
    assert "railhouse build" in home.railhouse("sql", "select 1", expect=1).stderr


def test_quick_commands_import_nothing_heavy(home):
    path = home.write("inbox/tickets/a.csv", tickets("a,p,A,B,2020-01-01"))
    home.workspace.published.mkdir()
    duckdb.connect(home.workspace.published_database).close()
    for command in (["build", "--help"], ["sql", "select 1"], ["check", path, "--feed=tickets"]):
        timed = [sys.executable, "-X", "importtime", "-m", "railhouse", "--home", home.path, *command]
        lines = subprocess.run(timed, capture_output=True, text=True, check=True).stderr.splitlines()
        imported = {line.rpartition("|")[2].strip() for line in lines}
        assert "click.core" in imported
        assert not imported & {"torch", "dbt", "sklearn", "prefect", "pandas.core"}
