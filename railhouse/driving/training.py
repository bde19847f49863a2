"""Finding every section's modes. No method learns from labels, so all are held out to choose between methods."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from railhouse.driving.catalogue import Catalogue
from railhouse.driving.indices import scores_of
from railhouse.driving.loading import Group
from railhouse.driving.runs import NO_LABEL, told
from railhouse.errors import RailhouseError
from railhouse.learning.backtest import Score
from railhouse.learning.comparison import each_method
from railhouse.learning.examples import Examples
from railhouse.learning.model import Model
from railhouse.learning.registry import Registry, Run
from railhouse.learning.task import Array, Estimator, Task
from railhouse.learning.training import Circumstances, fitted, fitted_to_each, register
from railhouse.progress import progress_bar

OURS, PROTOCOL = "railhouse", "labels_held_out"
MOST_TESTED_GROUPS, FEWEST_LABELS = 3, 20


def tested_groups(groups: Sequence[Group]) -> list[Group]:
    """Those with the most labels, or else the largest."""
    ranked = sorted(groups, key=lambda group: (-group["labelled_runs"], -group["runs"]))
    return [group for group in ranked[:MOST_TESTED_GROUPS] if group["labelled_runs"] > 1] or ranked[:1]


def with_count(runs: Examples, our_modes: Array) -> Examples:
    """Other methods are told how many labels there are, or else how many modes ours found."""
    labels = runs.labels[runs.labels != NO_LABEL]
    return told(runs, len(np.unique(labels)) if len(labels) >= FEWEST_LABELS else max(1, our_modes.max() + 1))


def train(
    task: Task,
    groups: Sequence[Group],
    load: Callable[[Group], Examples],
    given: Circumstances,
    registry: Registry,
    champion: Run | None,
) -> None:
    # Ids go on from the last model, whatever its method.
    earlier, seen_to = _earlier(
        registry, champion or registry.champion(task.name, given.definition, None, given.as_of), given
    )

    def prepared(group: Group) -> tuple[Examples, dict[str, Estimator]]:
        runs = load(group)
        runs = runs.with_columns({"earlier_mode": earlier.modes(group, runs), "is_old": runs.cut_offs <= seen_to})
        ours = fitted(task, OURS, runs, given.seed)
        return with_count(runs, ours.forecast(runs)), {OURS: ours}

    tested = {groups.index(group): prepared(group) for group in tested_groups(groups)}
    samples = [runs for runs, _ in tested.values()]
    scores: list[Score] = []
    for method in each_method(list(task.rungs), "Backtesting mode"):
        if method != OURS:
            each = fitted_to_each(task, method, samples, given.seed)
            for (_, estimators), estimator in zip(tested.values(), each, strict=True):
                estimators[method] = estimator
        scores += scores_of(method, PROTOCOL, samples, [own[method].forecast(runs) for runs, own in tested.values()])
    agreement = {each.method: each.value for each in scores if each.metric == task.metrics[0].name}
    has_labels = sum((runs.labels != NO_LABEL).sum() for runs in samples) >= FEWEST_LABELS
    method = given.chosen_method or (max(reversed(agreement), key=agreement.__getitem__) if has_labels else OURS)

    found, kept = [], []
    with progress_bar("Finding modes", len(groups)) as progress:
        for number, group in enumerate(groups):
            runs, estimators = tested.get(number) or prepared(group)
            # Labels say nothing of a section that has none.
            own = method if given.chosen_method or group["labelled_runs"] > 1 else OURS
            estimator = estimators.get(own) or fitted(task, own, runs, given.seed)
            found.append(({**group, "method": own}, estimator, estimator.forecast(runs), runs.columns["earlier_mode"]))
            kept.append(runs.units)
            progress.advance()
    catalogue = Catalogue()
    catalogue.fill(found, earlier)
    run = given.run(registry.next_id(task.name), task, method, Examples({"unit": np.concatenate(kept)}), scores)
    register(registry, replace(run, verdict=_verdict(champion)), catalogue, True, champion)


def _earlier(registry: Registry, run: Run | None, given: Circumstances) -> tuple[Catalogue, np.datetime64]:
    """That run's catalogue, and the last day that it saw. A damaged one counts as none."""
    if run:
        with suppress(RailhouseError):
            return Catalogue.of(Model.of(registry, run)), np.datetime64(run.cut_off_date)
    return Catalogue(), np.datetime64(given.as_of)


def _verdict(champion: Run | None) -> str:
    return f"replaces {champion.model_id}, and continues its modes" if champion else "serves: there was no other model"
