"""`railhouse train` and `railhouse compare`."""

from itertools import groupby

from railhouse.commands.build import build
from railhouse.commands.dbt import run_dbt
from railhouse.errors import RailhouseError
from railhouse.learning.registry import Registry, Run
from railhouse.learning.request import Request
from railhouse.locking import lock
from railhouse.settings import load_settings
from railhouse.terminal import print_table, printable
from railhouse.workspace import Workspace

WIDEST_TABLE = 12


def train(workspace: Workspace, domain: str) -> None:
    _learn(workspace, Request("train", domain))
    print("Run `railhouse build` to publish forecasts.")


def compare(workspace: Workspace, domain: str, only: dict[str, str]) -> int:
    _learn(workspace, Request("compare", domain, only))
    return build(workspace)


def _learn(workspace: Workspace, request: Request) -> None:
    load_settings(workspace)
    lock(workspace)
    known = {run.model_id for run in Registry(workspace).runs()}
    selection = ["--select", f"+tag:training,+tag:{request.domain}"]
    if problems := run_dbt(
        workspace, ["build", *selection, "--exclude-resource-type=test", "--exclude-resource-type=unit_test"], request
    ):
        raise RailhouseError("\n".join(problems))
    runs = [run for run in Registry(workspace).runs() if run.model_id not in known]
    for run in runs:
        _show(run)
    if not any(bool(run.method) == (request.action == "train") for run in runs):
        where = " for those cities" if request.only else ""
        raise RailhouseError(
            f"Forecasts are off, or there is too little data{where}. `railhouse build` says what each task lacks."
        )


def _show(run: Run) -> None:
    print("\n" + printable(f"{run.model_id}{f' ({run.method})' if run.method else ''}: {run.verdict}"))
    for protocol, group in groupby(
        sorted(run.scores, key=lambda score: score["protocol"]), lambda score: score["protocol"]
    ):
        scores = list(group)
        metrics = list(dict.fromkeys(score["metric"] for score in scores))
        cells = {
            (score["method"], score["metric"]): _figure(score["value"])
            + (
                f" ({_figure(score['low'])}-{_figure(score['high'])})"
                if score["metric"] == metrics[0] and score["low"] < score["high"]
                else ""
            )
            for score in scores
        }
        methods = dict.fromkeys(score["method"] for score in scores)
        rows = [[protocol, *metrics], *([each, *(cells.get((each, name)) for name in metrics)] for each in methods)]
        print()
        print_table([list(row) for row in zip(*rows, strict=True)] if len(metrics) > WIDEST_TABLE else rows)


def _figure(value: float) -> str:
    return f"{value:.4f}" if 0 < abs(value) < 0.1 else f"{value:.3f}"
