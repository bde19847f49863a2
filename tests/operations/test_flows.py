"""`railhouse schedule`, with the Prefect server that it starts."""

import json
import os
import signal
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import psutil
import pytest
from support import BIN, Home, free_port, tickets

from railhouse.orchestration.webhook import ADDRESS_VARIABLE, WebhookError, alert

SETTINGS = """
schedule: {{port: {port}, refresh_cron: "* * * * * */5", retrain_cron: off, retries: 1, retry_delay_seconds: 0,
  stale_after_days: {{tickets: 0.00001}}, timeout_minutes: {minutes}}}
"""


def eventually(look, seconds=240):
    deadline = time.monotonic() + seconds
    while True:
        with suppress(httpx.TransportError):
            if found := look():
                return found
        assert time.monotonic() < deadline
        time.sleep(0.5)


def are_gone(processes):
    return not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes)


@pytest.fixture(scope="module")
def posts():
    received = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200 if self.path == "/t0ken" else 500)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as server, pytest.MonkeyPatch.context() as patch:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        patch.setenv(ADDRESS_VARIABLE, f"http://127.0.0.1:{server.server_port}/t0ken")
        yield received
        server.shutdown()


class Served(Home):
    def read(self, what, **filters):
        address = f"http://127.0.0.1:{self.port}/api"
        token = httpx.get(f"{address}/csrf-token", params={"client": "test"}).json()["token"]
        headers = {"Prefect-Csrf-Token": token, "Prefect-Csrf-Client": "test"}
        return httpx.post(f"{address}/{what}/filter", json=filters, headers=headers).raise_for_status().json()

    def ended_runs(self):
        return self.read("flow_runs", flow_runs={"state": {"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}}})

    def builds(self):
        found = []
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                found += [child] * ("build" in child.cmdline())
        return found


@pytest.fixture(scope="module")
def served(tmp_path_factory, posts):
    home = Served(tmp_path_factory.mktemp("served"))
    home.port = free_port()
    home.configure(SETTINGS.format(port=home.port, minutes=10))
    home.write("inbox/tickets/a.csv", tickets("a,p,A,B,2020-01-01", "b,p,C,A,2020-01-09"))
    home.write("inbox/tickets/<!channel>.csv", "not,a,ticket\n")
    environment = os.environ | {"PREFECT_RUNNER_POLL_FREQUENCY": "1"}
    with (home.path / "output").open("w") as output:
        command = [BIN / "railhouse", "schedule", "--home", home.path]
        home.process = psutil.Popen(command, env=environment, stdout=output, stderr=output)
    yield home
    with suppress(psutil.NoSuchProcess):
        home.process.kill()


def test_a_cron_fires_and_the_run_shows_each_model_a_summary_and_an_alert(served, posts):
    (run, *_) = eventually(served.ended_runs)
    assert (run["state_type"], run["auto_scheduled"]) == ("COMPLETED", True), run["state"]
    assert served.query("select rail_trips, hidden_trips from passengers.fct_passenger_loyalty") == [(2, 1)]
    model = {"name": {"like_": "fct_passenger_loyalty"}, "state": {"type": {"any_": ["COMPLETED"]}}}
    assert eventually(lambda: served.read("task_runs", task_runs=model))
    artifacts = {artifact["key"]: artifact["data"] for artifact in served.read("artifacts")}
    assert "passengers: published as of 2020-01-09" in artifacts["railhouse-summary"]
    assert {row["status"] for row in json.loads(artifacts["railhouse-dbt-results"])} == {"success", "pass"}
    assert "&lt;!channel&gt;.csv" in (served.workspace.report / "index.html").read_text()
    assert (posts[0]["failure"], posts[0]["stale_feeds"]) == (None, ["tickets"])
    assert [file["path"] for file in posts[0]["refused_files"]] == ["<!channel>.csv"]
    assert "&lt;!channel&gt;" in posts[0]["text"]
    assert {connection.laddr.ip for child in served.process.children() for connection in child.net_connections()} == {
        "127.0.0.1"
    }


def test_an_alert_is_not_repeated_and_a_failure_to_post_hides_the_address(served, posts, monkeypatch):
    eventually(served.ended_runs)
    alert(served.workspace, "refresh", None)
    assert len(posts) == 1
    monkeypatch.setenv(ADDRESS_VARIABLE, os.environ[ADDRESS_VARIABLE] + "-old")
    monkeypatch.setattr("railhouse.orchestration.webhook.WAITS_SECONDS", (0, 0))
    with pytest.raises(WebhookError, match="status 500") as failure:
        alert(served.workspace, "refresh", "it broke")
    assert "t0ken" not in str(failure.value)
    assert served.files_holding("t0ken") == []


def test_a_timeout_ends_the_build_and_a_kill_leaves_no_process(served, posts):
    def hang(minutes):
        served.configure(SETTINGS.format(port=served.port, minutes=minutes))

    served.write("models/hangs.py", "import time\n\ndef model(dbt, session):\n    time.sleep(9999)\n    return 1\n")
    hang(0.01)
    for build in served.builds():
        build.kill()
    assert "was ended after" in eventually(lambda: [post for post in posts if "ended" in post["text"]])[0]["failure"]
    retried = {"name": {"like_": "build"}, "state": {"type": {"any_": ["FAILED"]}}}
    assert {run["run_count"] for run in eventually(lambda: served.read("task_runs", task_runs=retried))} == {2}
    assert "Traceback" not in (served.path / "output").read_text()

    hang(10)
    eventually(lambda: [build for build in served.builds() if time.time() - build.create_time() > 2])
    assert len(served.builds()) == 1
    family = served.process.children(recursive=True)
    served.process.send_signal(signal.SIGKILL)
    eventually(lambda: are_gone(family), 30)
