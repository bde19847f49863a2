"""`railhouse compare passengers`: the paper's roster under its own protocol and under honest ones."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from railhouse.learning import comparison
from railhouse.learning.backtest import Score
from railhouse.learning.examples import Examples
from railhouse.learning.task import Task
from railhouse.learning.training import TooLittleDataError
from railhouse.passengers.tasks import with_shuffled_edges

PAPER_ROSTER = ["random_forest", "xgboost", "lightgbm", "twin_svm", "dnn", "graph_attention"]


def compare(task: Task, past: Examples, today: Examples, seed: int) -> Iterator[Score]:
    with suppress(TooLittleDataError):
        yield from comparison.backtest(task, list(task.methods), past, seed)
        yield from _controls(task, past, seed)
    # The paper's label is today's group, which is a formula on the same trips as the features.
    today = today.with_columns({"label": today.columns["current_group"]})
    if not task.objection(today):
        yield from comparison.random_folds(task, PAPER_ROSTER, today, seed)


def _controls(task: Task, past: Examples, seed: int) -> Iterator[Score]:
    for score in comparison.backtest(task, ["graph_attention", "railhouse"], with_shuffled_edges(past, seed), seed):
        yield replace(score, method=f"{score.method}_shuffled_edges")
    yield from comparison.ageing(task, ["same_as_last_period", *PAPER_ROSTER, "railhouse"], past, seed)
