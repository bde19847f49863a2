"""A real Prefect server on loopback. The temporary one that Prefect starts by itself fires no schedule."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from railhouse.errors import RailhouseError
from railhouse.processes import as_parent, end_with_parent
from railhouse.workspace import Workspace

HOST = "127.0.0.1"
SLOWEST_START_SECONDS, SLOWEST_STOP_SECONDS = 180, 15
WITHOUT_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}


@contextmanager
def local_server(workspace: Workspace, port: int) -> Iterator[str]:
    """Points this process's Prefect at it, so enter it before importing Prefect."""
    if _is_listening(port):
        raise RailhouseError(
            f"Port {port} is in use. Set schedule.port to another. "
            f"If `railhouse schedule` is running there, set PREFECT_API_URL=http://{HOST}:{port}/api to join it."
        )
    address, log = f"http://{HOST}:{port}", workspace.prefect / "server.log"
    os.environ.update(PREFECT_HOME=str(workspace.prefect), PREFECT_API_URL=f"{address}/api")
    # A proxy would be sent the flows' logs.
    os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), HOST]))
    settings = {
        "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(workspace.prefect / "ui"),
        "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
        # By default, any page open in a browser on this machine could start runs.
        "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": f"{address},http://localhost:{port}",
        "PREFECT_SERVER_API_CSRF_PROTECTION_ENABLED": "true",
    }
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(port)],
            env=settings | dict(os.environ) | as_parent(),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            # Ctrl-C must not reach it before the schedules are paused.
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + SLOWEST_START_SECONDS
        while not _is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RailhouseError(f"The Prefect server did not start. See {log}.")
            time.sleep(0.2)
        yield address
    finally:
        server.terminate()
        try:
            server.wait(SLOWEST_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


if __name__ == "__main__":
    end_with_parent()
    import uvicorn
    from prefect.server.api.server import create_app

    uvicorn.run(create_app(final=True), host=HOST, port=int(sys.argv[1]), log_level="warning")
