"""Protocols for `railhouse compare`."""

from collections.abc import Iterator, Sequence

import numpy as np

from railhouse.learning.backtest import Score, score
from railhouse.learning.examples import Examples
from railhouse.learning.task import Task
from railhouse.learning.training import fitted, tested, usable_split
from railhouse.progress import progress_bar


def each_method(methods: Sequence[str], protocol: str) -> Iterator[str]:
    with progress_bar(protocol, len(methods)) as progress:
        for method in methods:
            progress.detail(method)
            yield method
            progress.advance()


def backtest(task: Task, methods: Sequence[str], examples: Examples, seed: int) -> Iterator[Score]:
    split = usable_split(task, examples)
    for method in each_method(methods, split.protocol):
        yield from tested(
            task, method, split.protocol, fitted(task, method, examples[split.train], seed), examples[split.test]
        )


def random_folds(task: Task, methods: Sequence[str], examples: Examples, seed: int, folds: int = 5) -> Iterator[Score]:
    """Optimistic, since related examples fall on both sides."""
    protocol = f"random_{folds}_fold_optimistic"
    fold_of = np.random.default_rng(seed).permutation(len(examples)) % folds
    in_order = examples[np.argsort(fold_of, kind="stable")]
    for method in each_method(methods, protocol):
        forecasts = [
            fitted(task, method, examples[fold_of != fold], seed).forecast(examples[fold_of == fold])
            for fold in range(folds)
        ]
        yield from score(method, protocol, task.metrics, in_order, np.vstack(forecasts))


def ageing(task: Task, methods: Sequence[str], examples: Examples, seed: int, most_months: int = 10) -> Iterator[Score]:
    """Train once, early, and test at each cut-off after that. Gives nothing if the history has no room."""
    cut_offs = np.unique(examples.cut_offs)
    horizon = np.timedelta64(task.horizon_days, "D")
    # At least three cut-offs to learn from.
    later = cut_offs[cut_offs >= cut_offs[:3].max() + horizon][-most_months:]
    past = examples[examples.cut_offs + horizon <= later[0]] if len(later) > 1 else None
    if past is None or task.objection(past):
        return
    for method in each_method(methods, "month by month"):
        estimator = fitted(task, method, past, seed)
        for cut_off in later:
            month = 1 + (cut_off - later[0]) // np.timedelta64(30, "D")
            yield from tested(
                task, method, f"month_{month:02d}_after_training", estimator, examples[examples.cut_offs == cut_off]
            )
