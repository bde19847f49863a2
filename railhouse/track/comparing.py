"""`railhouse compare track`: the paper's six tables, under its own split and two honest ones."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from railhouse.learning import comparison
from railhouse.learning.backtest import Score, score
from railhouse.learning.examples import Examples
from railhouse.learning.task import Array, Metric, Task
from railhouse.learning.training import TooLittleDataError
from railhouse.progress import progress_bar
from railhouse.track import roster
from railhouse.track.profiles import SITE_M, SectionExamples

WINDOWS_M = (500, 1000, 1500)
MOST_SITES, MOST_PASSES, FEWEST_OF_A_KIND = 20, 200, 5


class Samples(NamedTuple):
    """Single passes over the sites that were worked on."""

    site: Array
    leg: Array
    day: Array
    from_m: Array
    # A bit for each type of work that followed.
    needs: Array


def compare(
    task: Task, examples: SectionExamples, works: list[dict[str, Any]], section_m: int, seed: int
) -> Iterator[Score]:
    with suppress(TooLittleDataError):
        yield from comparison.backtest(task, list(task.methods), examples, seed)
    if samples := _samples(examples, works, section_m, task.horizon_days):
        yield from _tables(samples, examples, task.horizon_days, seed)


def _samples(
    examples: SectionExamples, works: list[dict[str, Any]], section_m: int, horizon_days: int
) -> Samples | None:
    horizon, sites = np.timedelta64(horizon_days, "D"), list[tuple[Array, ...]]()
    for place in np.unique(examples.columns["place"][examples.labels == 1]):
        line_id, direction, from_m = examples.places[place]
        legs, days = examples.passes.over(line_id, direction, from_m)
        known = np.flatnonzero((days >= examples.cut_offs.min()) & (days <= examples.cut_offs.max()))
        known = known[:: 1 + len(known) // MOST_PASSES]
        legs, days, needs = legs[known], days[known], np.zeros(len(known), np.int64)
        for work in works:
            site = work["line_id"], work["direction"], work["section"] * section_m // SITE_M * SITE_M
            if site == examples.places[place]:
                ahead, bit = np.datetime64(work["worked_on"]) - days, examples.work_types.index(work["work_type"])
                needs |= ((ahead > np.timedelta64(0)) & (ahead <= horizon)) << bit
        if len(sites) < MOST_SITES and np.bincount(needs > 0, minlength=2).min() >= FEWEST_OF_A_KIND:
            sites.append((np.full(len(legs), len(sites)), legs, days, np.full(len(legs), from_m), needs))
    return Samples(*map(np.concatenate, zip(*sites, strict=True))) if sites else None


def _splits(samples: Samples, horizon_days: int, seed: int) -> dict[str, list[tuple[Array, Array]]]:
    """For each protocol, the training and test rows of each model. The paper has a model for each site."""
    sites = [samples.site == site for site in np.unique(samples.site)]
    is_drawn = np.random.default_rng(seed).random(len(samples.site)) < 0.2
    start = np.sort(samples.day)[2 * len(samples.day) // 3]
    was_known, fold = samples.day + np.timedelta64(horizon_days, "D") <= start, samples.site % 3
    splits = {
        "random_split_optimistic": [(site & ~is_drawn, site & is_drawn) for site in sites],
        "later_dates": [(site & was_known, site & (samples.day >= start)) for site in sites],
        "held_out_sites": [(fold != number, fold == number) for number in range(3)],
    }
    usable = {
        name: [(train, test) for train, test in own if train.sum() > 2 and test.any()] for name, own in splits.items()
    }
    return {name: own for name, own in usable.items() if own}


def _tables(samples: Samples, examples: SectionExamples, horizon_days: int, seed: int) -> Iterator[Score]:
    def share_of(wrong: Array, weights: Array) -> float:
        return float(np.average(wrong, weights=weights))

    exact = Metric("exact_match", lambda truth, chosen, weights: share_of(truth == chosen, weights))
    hamming = Metric(
        "hamming_loss",
        lambda truth, chosen, weights: share_of(np.bitwise_count(truth ^ chosen), weights) / len(examples.work_types),
        is_loss=True,
    )
    accuracy, any_need = [Metric("accuracy", exact.compute)], (samples.needs > 0).astype(np.int64)
    entries = [(name, classify, SITE_M, any_need, accuracy) for name, classify in roster.BINARY.items()]
    entries += [
        (f"knn_{metres}_m", roster.concatenated(roster.knn), metres, any_need, accuracy) for metres in WINDOWS_M
    ]
    entries += [
        (name, classify, SITE_M, samples.needs, [exact, hamming]) for name, classify in roster.MULTI_LABEL.items()
    ]
    protocols = _splits(samples, horizon_days, seed)
    with progress_bar("The paper's tables", len(entries)) as progress:
        for name, classify, metres, labels, measures in entries:
            progress.detail(name)
            profiles = examples.passes.profiles(samples.leg, samples.from_m - (metres - SITE_M) // 2, metres)
            for protocol, splits in protocols.items():
                chosen = [classify(profiles[train], labels[train], profiles[test]) for train, test in splits]
                rows = np.concatenate([np.flatnonzero(test) for _, test in splits])
                tested = Examples({"unit": samples.site[rows], "label": labels[rows]})
                yield from score(name, protocol, measures, tested, np.concatenate(chosen))
            progress.advance()
