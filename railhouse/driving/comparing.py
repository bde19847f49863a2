"""`railhouse compare driving`: the paper's experiments, on the section with the most labels or runs."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.stats import rankdata

from railhouse.driving.indices import DUNN, INTERNAL, indexed, scores_of
from railhouse.driving.partitions import NETWORKS
from railhouse.driving.runs import as_gps, told
from railhouse.driving.sizes import SIZES, Sizes
from railhouse.driving.tasks import paper_network
from railhouse.driving.training import OURS, PROTOCOL, with_count
from railhouse.learning.backtest import Score, values_of
from railhouse.learning.comparison import each_method
from railhouse.learning.examples import Examples
from railhouse.learning.task import Task
from railhouse.learning.training import fitted

COUNTS = range(5, 16)
# The networks that are swept and tuned, and the trials of each tuning.
EFFORT = {"quick": (["dec"], 6), "paper": (list(NETWORKS), 30)}


def compare(task: Task, runs: Examples, preset: str, seed: int) -> Iterator[Score]:
    networks, trials = EFFORT[preset]
    ours = fitted(task, OURS, runs, seed).forecast(runs)
    runs = with_count(runs, ours)
    # Both are scored on the whole profiles, so that their indices can be compared.
    for protocol, seen in ((PROTOCOL, runs), ("gps_only", as_gps(runs))):
        for method in each_method(list(task.methods), protocol):
            modes = ours if (method, protocol) == (OURS, PROTOCOL) else fitted(task, method, seen, seed).forecast(seen)
            yield from scores_of(method, protocol, [runs], [modes])
    for method in each_method(["kmeans", *networks], "Sweeping the number of modes"):
        yield from sweep(task, method, runs, seed)
    for method in each_method(networks, "Tuning"):
        yield from tuned(method, SIZES[preset], runs, seed, trials)


def sweep(task: Task, method: str, runs: Examples, seed: int) -> Iterator[Score]:
    """The paper reads the best number off its plots. Here it has the best mean rank in the indices that have a best."""
    found = [fitted(task, method, told(runs, count), seed).forecast(runs) for count in COUNTS]
    values = np.array([values_of(INTERNAL, *indexed(runs, modes)) for modes in found])
    for count, own in zip(COUNTS, values.tolist(), strict=True):
        named = [(metric.name, value) for metric, value in zip(INTERNAL, own, strict=True) if np.isfinite(value)]
        yield from (Score(method, f"sweep_{count:02d}_modes", name, value, value, value) for name, value in named)
    signs = [0 if metric.name == "min_centroid_distance" else -1 if metric.is_loss else 1 for metric in INTERNAL]
    best = rankdata(np.nan_to_num(values * signs, nan=-np.inf), axis=0).sum(axis=1).argmax()
    yield from scores_of(method, "sweep_choice", [runs], [found[best]])


def tuned(name: str, sizes: Sizes, runs: Examples, seed: int, trials: int) -> Iterator[Score]:
    """Bayesian optimisation of the encoder's widths for the Dunn index, as in the paper."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    extractor, found = NETWORKS[name][0], []

    def dunn(trial: optuna.Trial) -> float:
        usual = enumerate(getattr(sizes, extractor))
        widths = tuple(trial.suggest_int(f"width_{at + 1}", width // 4, 2 * width, log=True) for at, width in usual)
        own = replace(sizes, stacked=widths) if extractor == "stacked" else replace(sizes, adversarial=widths)
        found.append(paper_network(name, own).make(seed).fit(runs, runs.labels).forecast(runs))
        return float(np.nan_to_num(DUNN.of(*indexed(runs, found[-1]))))

    study = optuna.create_study(
        direction="maximize", sampler=optuna.samplers.TPESampler(n_startup_trials=trials // 2, seed=seed)
    )
    study.optimize(dunn, trials)
    yield from scores_of(name, "tuned", [runs], [found[study.best_trial.number]])
    yield from (Score(name, "tuned", layer, width, width, width) for layer, width in study.best_params.items())
