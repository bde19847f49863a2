"""The wheel, used away from the checkout."""

import os
import subprocess
import sys
import zipfile

from support import tickets

from railhouse.project import PROJECT

# It sees what Python code does. DuckDB's own downloads are turned off in its settings.
WATCH = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("Network use:", event, arguments, file=sys.stderr)
        raise OSError(event)

sys.addaudithook(refuse)
from railhouse.cli import main
from railhouse.project import PROJECT

print(PROJECT)
main()
"""


def test_the_wheel_builds_a_workspace_offline_and_writes_nothing_to_itself(home, tmp_path):
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=PROJECT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = sorted(site.rglob("*"))

    def railhouse(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
        del environment["DBT_PARTIAL_PARSE_FILE_PATH"]
        command = [sys.executable, "-c", WATCH, *arguments, "--home", home.path]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert (done.returncode, "Network use" in done.stderr) == (0, False), done.stderr
        assert done.stdout.startswith(str(site))

    railhouse("init")
    home.write("inbox/tickets/a.csv", tickets("a,p,A,B,2020-01-01", "b,p,C,A,2020-01-09"))
    railhouse("build")
    assert home.query("select rail_trips, hidden_trips from passengers.fct_passenger_loyalty") == [(2, 1)]
    railhouse("report")
    railhouse("ask", "why_this_index")
    assert (site / "railhouse_dbt/flows/refresh.py").exists()
    assert sorted(site.rglob("*")) == installed
