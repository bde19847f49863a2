"""Three rungs on one split; the winner is refitted and registered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import date
from importlib.metadata import version
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from railhouse.errors import RailhouseError
from railhouse.learning.backtest import Score, forward_split, held_out_split, honest_split, score
from railhouse.learning.drift import reference_of
from railhouse.learning.examples import Examples
from railhouse.learning.libraries import import_for_training
from railhouse.learning.model import Model
from railhouse.learning.persistence import save_state
from railhouse.learning.registry import Registry, Run
from railhouse.learning.task import Estimator, Split, Task
from railhouse.parallel import in_parallel
from railhouse.progress import progress_bar
from railhouse.project import code_digest
from railhouse.settings.schema import TASK_DOMAINS, Settings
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

    @classmethod
    def of(cls, settings: Settings, task: str, plan: dict[str, Any]) -> "Circumstances":
        domain = settings.sections()[TASK_DOMAINS[task]]
        recorded = {"timezone": settings.timezone} | settings.learning.model_dump() | domain.model_dump()
        return cls(
            plan["as_of_date"], plan["history_days"], settings.learning.seed, recorded, *settings.task_terms()[task]
        )

    def champion(self, registry: Registry, task: str) -> Run | None:
        return registry.champion(task, self.definition, self.chosen_method, self.as_of)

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
    for split in [] if objection else _splits(task, examples):
        if not (objection := _objection(task, examples, split)):
            return split
    raise TooLittleDataError(objection)


def _splits(task: Task, examples: Examples) -> list[Split]:
    """The better first."""
    if task.own_split:
        return [task.own_split(examples)]
    return [honest_split(examples, task.horizon_days, task.test_share), held_out_split(examples)]


def _objection(task: Task, examples: Examples, split: Split) -> str | None:
    is_testable = len(np.unique(examples.labels[split.test])) > 1
    return task.objection(examples[split.train]) or (None if is_testable else "too little is left to test on")


@contextmanager
def _side_by_side() -> Iterator[None]:
    import_for_training()
    # The matrices here are too narrow for threaded linear algebra to pay. The limit holds for the whole process.
    with threadpool_limits(1, "blas"):
        yield


def fitted(task: Task, method: str, examples: Examples, seed: int) -> Estimator:
    return fitted_to_each(task, method, [examples], seed)[0]


def fitted_to_each(task: Task, method: str, samples: Sequence[Examples], seed: int) -> list[Estimator]:
    with _side_by_side():
        return list(in_parallel(lambda own: task.methods[method].make(seed).fit(own, own.labels), samples))


def tested(task: Task, method: str, protocol: str, estimator: Estimator, examples: Examples) -> Iterator[Score]:
    return score(method, protocol, task.metrics, examples, estimator.forecast(examples))


def train(
    task: Task, examples: Examples, today: Examples, given: Circumstances, registry: Registry, champion: Run | None
) -> Run:
    split = usable_split(task, examples)
    past, test = examples[split.train], examples[split.test]
    backtested = {name: method.make(given.seed) for name, method in task.rungs.items()}

    favourite = given.chosen_method or list(task.rungs)[-1]
    estimator = task.rungs[favourite].make(given.seed)

    def backtest(method: str) -> list[Score]:
        own = list(tested(task, method, split.protocol, backtested[method].fit(past, past.labels), test))
        # It mostly wins, and its core would otherwise wait for the paper's network.
        if method == favourite:
            estimator.fit(examples, examples.labels)
        return own

    scores: list[Score] = []
    with progress_bar(f"Backtesting {task.name}", len(task.rungs) + 1) as progress:
        with _side_by_side():
            for own in in_parallel(backtest, backtested):
                scores += own
                progress.advance()
        metric = task.metrics[0]
        values = {each.method: each.value for each in scores if each.metric == metric.name}
        method = given.chosen_method or (min if metric.is_loss else max)(values, key=values.__getitem__)
        if method != favourite:
            progress.detail(f"refitting {method}")
            estimator = fitted(task, method, examples, given.seed)

    def challenger(contest: Split) -> Estimator:
        return backtested[method] if contest is split else fitted(task, method, examples[contest.train], given.seed)

    is_promoted, verdict = _contest(task, registry, champion, examples, split, challenger)
    findings = {
        name: each.findings() for name, each in (backtested | {method: estimator}).items() if hasattr(each, "findings")
    }
    run = given.run(registry.next_id(task.name), task, method, examples, scores)
    run = replace(run, verdict=verdict, reference=reference_of(today, task.watched), findings=findings)
    register(registry, run, estimator, is_promoted, champion)
    return run


def register(registry: Registry, run: Run, estimator: object, is_promoted: bool, champion: Run | None) -> None:
    with replacing(registry.state_path(run.model_id)) as draft:
        save_state(estimator, draft)
    registry.add(run, is_promoted, over=champion)


def _contest(
    task: Task,
    registry: Registry,
    champion: Run | None,
    examples: Examples,
    split: Split,
    challenger: Callable[[Split], Estimator],
) -> tuple[bool, str]:
    """The challenger's method against the champion, on outcomes that are new to both."""
    if champion is None:
        return True, "serves: there was no other model"
    seen_to = np.datetime64(champion.cut_off_date)
    new_days = np.unique(examples.cut_offs[examples.cut_offs >= seen_to])
    if task.test_share and len(new_days) and seen_to > examples.cut_offs[split.test].min():
        split = forward_split(examples, task.horizon_days, new_days[len(new_days) // 2])
    test = examples[split.test & (examples.cut_offs > seen_to) if task.own_split else split.test]
    is_seen = not len(test) or seen_to > test.cut_offs.min()
    if is_seen or _objection(task, examples, split) or (task.test_share and task.objection(test)):
        return True, f"replaces {champion.model_id}: too few outcomes are new to both, so they were not compared"
    metric = task.metrics[0]
    try:
        champion_value = metric.of(test, Model.of(registry, champion).estimator(task).forecast(test))
    except RailhouseError:
        return True, f"replaces {champion.model_id}, which is damaged"
    value = metric.of(test, challenger(split).forecast(test))
    figures = f"{metric.name} {value:.4f} against {champion_value:.4f} on outcomes that neither had seen"
    if metric.is_worse(value, champion_value):
        return False, f"does not replace {champion.model_id}: {figures}"
    return True, f"replaces {champion.model_id}: {figures}"
