"""`railhouse compare passengers`: the paper's roster under its own protocol and under honest ones."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from railhouse.learning import comparison
from railhouse.learning.backtest import Score
from railhouse.learning.examples import Examples
from railhouse.learning.request import Request
from railhouse.learning.service import Service
from railhouse.learning.training import TooLittleDataError
from railhouse.passengers.tasks import with_shuffled_edges

PAPER_ROSTER = ["random_forest", "xgboost", "lightgbm", "twin_svm", "dnn", "graph_attention"]


def compare(service: Service, request: Request) -> None:
    task = service.task
    if task.name == "lapse" and request.only:
        return
    past = service.past(request.only)
    scores: list[Score] = []
    with suppress(TooLittleDataError):
        scores += comparison.backtest(task, list(task.methods), past, service.given.seed)
        if task.name == "group":
            scores += _controls(service, past)
    if task.name == "group":
        # The paper's label is today's group, which is a formula on the same trips as the features.
        today = service.today(request.only, with_graph=True)
        today = today.with_columns({"label": today.columns["current_group"]})
        if not task.objection(today):
            scores += comparison.random_folds(task, PAPER_ROSTER, today, service.given.seed)
    if scores:
        service.record_comparison(scores, past, request.only)


def _controls(service: Service, past: Examples) -> Iterator[Score]:
    task, seed = service.task, service.given.seed
    for score in comparison.backtest(task, ["graph_attention", "railhouse"], with_shuffled_edges(past, seed), seed):
        yield replace(score, method=f"{score.method}_shuffled_edges")
    yield from comparison.ageing(task, ["same_as_last_period", *PAPER_ROSTER, "railhouse"], past, seed)
