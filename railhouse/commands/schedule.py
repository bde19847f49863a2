"""`railhouse schedule`: the flows, on their crons."""

import hashlib
import os
import re
import signal
import sys
from contextlib import nullcontext
from typing import Any

from railhouse.errors import RailhouseError
from railhouse.orchestration.server import WITHOUT_TELEMETRY, local_server
from railhouse.orchestration.webhook import webhook_address
from railhouse.processes import as_parent
from railhouse.project import PROJECT
from railhouse.publishing.postgres_address import public_address
from railhouse.settings import Settings, load_settings
from railhouse.settings.schedule import OFF
from railhouse.workspace import Workspace


def schedule(workspace: Workspace, once: str | None) -> int:
    workspace.require_existing()
    settings = load_settings(workspace)
    # A slip in either should show now, and not in the night.
    public_address(), webhook_address()
    workspace.prefect.mkdir(exist_ok=True)
    os.environ.update(WITHOUT_TELEMETRY)
    os.environ.setdefault("PREFECT_HOME", str(workspace.prefect))
    # Prefect finds a served flow's file from here.
    os.chdir(PROJECT)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    is_given = bool(os.environ.get("PREFECT_API_URL"))
    with nullcontext() if is_given else local_server(workspace, settings.schedule.port) as address:
        _require_an_answer()
        if once:
            return _run_once(workspace, once)
        _serve(workspace, settings, address)
    return 0


def _flow(name: str) -> Any:
    from prefect.flows import load_flow_from_entrypoint

    return load_flow_from_entrypoint(f"flows/{name}.py:{name}")


def _require_an_answer() -> None:
    from prefect import get_client

    with get_client(sync_client=True) as client:
        if problem := client.api_healthcheck():
            raise RailhouseError(f"No Prefect server answers at PREFECT_API_URL ({type(problem).__name__}).")


def _run_once(workspace: Workspace, name: str) -> int:
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    failure = _flow(name)(str(workspace.home), return_state=True).result(raise_on_failure=False)
    # They send in the background, and the server is about to stop.
    for worker in (APILogWorker, EventsWorker):
        worker.drain_all(timeout=30)
    if failure:
        print(failure, file=sys.stderr)
    return getattr(failure, "exit_status", 1) if failure else 0


def _serve(workspace: Workspace, settings: Settings, address: str | None) -> None:
    from prefect import serve
    from prefect.schedules import Cron

    # Workspaces may share a server, and a name.
    deployment = re.sub(r"\W+", "-", workspace.home.name) + "-" + hashlib.sha256(bytes(workspace.home)).hexdigest()[:6]
    crons = {"refresh": settings.schedule.refresh_cron, "retrain": settings.schedule.retrain_cron}
    deployments = []
    for name, cron in crons.items():
        try:
            schedules = [] if cron.lower() == OFF else [Cron(cron, timezone=settings.timezone)]
        except ValueError:
            raise RailhouseError(
                f"schedule.{name}_cron: '{cron}' is no cron expression, such as '0 5 * * *'."
            ) from None
        deployments.append(
            _flow(name).to_deployment(deployment, schedules=schedules, parameters={"home": str(workspace.home)})
        )
    for name, cron in crons.items():
        print(f"{name}: {cron} ({settings.timezone})")
    print(f"Runs are shown at {address or 'your Prefect server'}. Ctrl-C stops.", flush=True)
    os.environ.update(as_parent())
    serve(*deployments, limit=1, print_starting_message=False)
