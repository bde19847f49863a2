"""Every interface that users call, in the order of a railway's first days."""

import os
import socket
from collections.abc import Iterator
from pathlib import Path

import duckdb

from benchmarks.measuring import Cost, dbt, railhouse
from benchmarks.workspaces import fresh_workspace, hold_back
from railhouse.landing.feeds import DOMAINS
from railhouse.node_events import WANTED_VARIABLE, NodeEvent
from railhouse.project import PROJECT
from railhouse.publishing.postgres_address import ADDRESS_VARIABLE
from railhouse.questions import questions
from railhouse.workspace import DATABASE_NAME, Workspace

# Never the address that a developer's own builds publish to.
POSTGRES_VARIABLE = "RAILHOUSE_BENCHMARK_POSTGRES_URL"

Timings = Iterator[tuple[str, Cost]]


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        for steps in (_building, _asking, _maintaining):
            for name, cost in steps(workspace):
                print(f"{name}: {cost}")


def compare(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        railhouse(workspace, "build")
        for domain in DOMAINS:
            print(f"compare {domain}: {railhouse(workspace, 'compare', domain)}")


def _building(workspace: Workspace) -> Timings:
    yield "init", railhouse(workspace, "init")
    month = max(workspace.inbox.glob("tickets/region_1/*.csv"))
    yield "check, a month of tickets", railhouse(workspace, "check", month, "--feed=tickets")
    deliver = hold_back(workspace, "tickets")
    yield "build, the first", (first := railhouse(workspace, "build", variables={WANTED_VARIABLE: "1"}))
    print(" ", *(line for line in first.output.splitlines() if line.startswith("Rows:")), _by_domain(first.output))
    yield "build, with nothing new", railhouse(workspace, "build")
    deliver()
    yield "build, with one more file", railhouse(workspace, "build")
    yield "dbt build", dbt(workspace, "build")


def _asking(workspace: Workspace) -> Timings:
    yield "--help", railhouse(workspace, "build", "--help")
    yield "sql", railhouse(workspace, "sql", "select direction, avg(energy_z) from track.fct_signal_energy group by 1")
    yield from slowest_question(workspace)
    for command in ("models", "campaign", "report"):
        yield command, railhouse(workspace, command)


def slowest_question(workspace: Workspace) -> Timings:
    asked = {question.name: railhouse(workspace, "ask", question.name) for question in questions()}
    slowest = max(asked, key=lambda name: asked[name].seconds)
    yield f"ask {slowest}, the slowest of {len(asked)}", asked[slowest]


def _maintaining(workspace: Workspace) -> Timings:
    with socket.socket() as probe, workspace.settings_file.open("a") as settings:
        probe.bind(("127.0.0.1", 0))
        settings.write(f"schedule: {{port: {probe.getsockname()[1]}, retrain_when_due: false}}\n")
    yield "the retrain flow, in which passengers have new data", railhouse(workspace, "schedule", "--once=retrain")
    yield "the refresh flow, with nothing new", railhouse(workspace, "schedule", "--once=refresh")
    for domain in DOMAINS:
        yield f"train {domain}", railhouse(workspace, "train", domain)
    with duckdb.connect(workspace.build / DATABASE_NAME, read_only=True) as build:
        ((someone,),) = build.sql("select max(passenger_id) from private.passenger_keys").fetchall()
    yield "erase", railhouse(workspace, "erase", "--passenger", someone)
    if address := os.environ.get(POSTGRES_VARIABLE):
        yield "build, also to PostgreSQL", railhouse(workspace, "build", variables={ADDRESS_VARIABLE: address})


def _by_domain(output: str) -> str:
    domains = {path.stem: domain for domain in DOMAINS for path in PROJECT.glob(f"*models/**/{domain}/**/*.*")}
    seconds = dict.fromkeys(DOMAINS, 0.0)
    for event in filter(None, map(NodeEvent.in_line, output.splitlines())):
        if event.name in domains:
            seconds[domains[event.name]] += event.seconds
    return "Models: " + ", ".join(f"{domain} {spent:.0f} s" for domain, spent in seconds.items())
