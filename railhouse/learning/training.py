"""Three rungs on one split; the winner is refitted and registered."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import date
from importlib.metadata import version
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from railhouse.errors import RailhouseError
from railhouse.learning.backtest import Score, Split, held_out_split, honest_split, score
from railhouse.learning.drift import reference_of
from railhouse.learning.examples import Examples
from railhouse.learning.persistence import load_state, save_state
from railhouse.learning.registry import Registry, Run
from railhouse.learning.task import Estimator, Task
from railhouse.progress import progress_bar
from railhouse.project import code_digest
from railhouse.storage import replacing


class TooLittleDataError(Exception):
    """Leaves a task without forecasts, and the build green."""


@dataclass(frozen=True)
class Circumstances:
    """Everything but the examples that decides what a training gives."""

    as_of: date
    history_days: int
    seed: int
    settings: dict[str, Any]
    definition: str
    # None lets the backtest choose.
    chosen_method: str | None

    def run(self, model_id: str, task: Task, method: str | None, examples: Examples, scores: list[Score]) -> Run:
        return Run(
            model_id=model_id,
            task=task.name,
            method=method,
            cut_off_date=self.as_of.isoformat(),
            history_days=self.history_days,
            examples=len(examples),
            seed=self.seed,
            settings=self.settings,
            definition=self.definition,
            code_version=f"{version('railhouse')}+{code_digest()[:12]}",
            scores=[asdict(each) for each in scores],
        )


def usable_split(task: Task, examples: Examples) -> Split:
    objection = task.objection(examples)
    for split in [] if objection else [honest_split(examples, task.horizon_days), held_out_split(examples)]:
        objection = task.objection(examples[split.train]) or (
            None if split.test.any() else "nothing is left to test on"
        )
        if not objection:
            return split
    raise TooLittleDataError(objection)


def fitted(task: Task, method: str, examples: Examples, seed: int) -> Estimator:
    # The matrices here are too narrow for threaded linear algebra to pay.
    with threadpool_limits(1, "blas"):
        return task.methods[method].make(seed).fit(examples, examples.labels)


def tested(task: Task, method: str, protocol: str, estimator: Estimator, examples: Examples) -> Iterator[Score]:
    return score(method, protocol, task.metrics, examples.labels, estimator.forecast(examples), examples.units)


def restored(task: Task, registry: Registry, run: Run) -> Estimator:
    return load_state(task.methods[str(run.method)].make(run.seed), registry.state_path(run.model_id))


def train(
    task: Task, examples: Examples, today: Examples, given: Circumstances, registry: Registry, champion: Run | None
) -> Run:
    split = usable_split(task, examples)
    past, test = examples[split.train], examples[split.test]
    scores: list[Score] = []
    with progress_bar(f"Backtesting {task.name}", len(task.rungs) + 1) as progress:
        for method in task.rungs:
            progress.detail(method)
            scores += tested(task, method, split.protocol, fitted(task, method, past, given.seed), test)
            progress.advance()
        metric = task.metrics[0]
        values = {each.method: each.value for each in scores if each.metric == metric.name}
        method = given.chosen_method or (min if metric.is_loss else max)(values, key=values.__getitem__)
        progress.detail(f"refitting {method}")
        estimator = fitted(task, method, examples, given.seed)

    is_promoted, verdict = _contest(task, registry, champion, test, values[method])
    run = given.run(registry.next_id(task.name), task, method, examples, scores)
    run = replace(run, verdict=verdict, reference=reference_of(today, task.watched))
    with replacing(registry.state_path(run.model_id)) as draft:
        save_state(estimator, draft)
    registry.add(run)
    if is_promoted:
        registry.promote(run, over=champion)
    return run


def _contest(task: Task, registry: Registry, champion: Run | None, test: Examples, value: float) -> tuple[bool, str]:
    """The challenger's backtest against the champion, if the test's outcomes are new to both."""
    if champion is None:
        return True, "serves: there was no other model"
    if np.datetime64(champion.cut_off_date) > test.cut_offs.min():
        return True, f"replaces {champion.model_id}: no outcomes are new to both, so they were not compared"
    try:
        forecasts = restored(task, registry, champion).forecast(test)
    except RailhouseError:
        return True, f"replaces {champion.model_id}, which is damaged"
    metric = task.metrics[0]
    champion_value = metric.compute(test.labels, forecasts, np.ones(len(test)))
    figures = f"{metric.name} {value:.4f} against {champion_value:.4f} on outcomes that neither had seen"
    if metric.is_worse(value, champion_value):
        return False, f"does not replace {champion.model_id}: {figures}"
    return True, f"replaces {champion.model_id}: {figures}"
