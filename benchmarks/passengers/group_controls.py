"""Two controls for the group forecasts: how much there is to learn, and whether a graph's signal is found."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.special import expit

from benchmarks.measuring import railhouse
from railhouse.learning import comparison
from railhouse.learning.examples import Examples, columns_of
from railhouse.learning.task import Method, Task
from railhouse.passengers import features, tasks
from railhouse.publishing.reading import open_published
from railhouse.simulation import exports, population, ticketing, travel
from railhouse.workspace import DATABASE_NAME, Workspace

GROUP = tasks.group_task(180)
OURS = {name: GROUP.methods[name] for name in ("same_as_last_period", "railhouse_without_graph", "railhouse")}


def ceiling(scale: int = 3, seed: int = 7) -> None:
    """Our model, told each simulated passenger's true taste for rail over the period that it forecasts."""
    with tempfile.TemporaryDirectory() as folder:
        exports.write_passenger_exports(Path(folder), scale, seed)
        examples, ids = _past_examples(workspace := Workspace(Path(folder)))
        with open_published(workspace) as warehouse:
            scores = "select task, method, metric, value, low, high from ops.fct_model_scores"
            warehouse.sql(f"{scores} where metric in ('macro_f1', 'log_loss')").show()
    people = population.populate(np.random.default_rng([seed, 0]), scale * exports.HOUSEHOLDS, exports.WEEKS)
    person = (np.array(ids, np.int64) - ticketing.IDS_A_COHORT).clip(0)
    week = (examples.cut_offs - ticketing.FIRST_MONDAY) // np.timedelta64(1, "W")
    changed = np.clip((week + 26 - people.change_week[person]) / 26, 0, 1)
    taste = changed * people.later_rail_taste[person] + (1 - changed) * people.rail_taste[person]
    odds = taste + travel.rail_advantage(examples.columns["distance_km"])
    truth = {"taste": taste, "odds": odds, "certainty": abs(odds)}
    oracle = tasks.ours(tasks.OWN_GROUP_FEATURES + features.CIRCLE + tuple(truth), 4, rounds=40, depth=4)
    _show(OURS | {"with_true_tastes": oracle}, examples.with_columns(truth))
    _show({"railhouse_shuffled_edges": OURS["railhouse"]}, tasks.with_shuffled_edges(examples, seed))


def planted_habits(households: int = 2500, seed: int = 2) -> None:
    """A positive control: each household has a lasting chance of going by rail on each of its segments."""
    rng, rows = np.random.default_rng(seed), list[tuple[object, ...]]()
    for household in range(households):
        size, taste, (home, *destinations) = rng.integers(2, 5), rng.normal(), rng.choice(12, 3, replace=False)
        for away in destinations:
            chances = expit(1 + taste + rng.normal(0, 1.8, 2))
            for day in rng.integers(730, size=rng.poisson(3 * size)):
                party = range(size) if rng.random() < 0.15 else [rng.integers(size)]
                for leg in np.flatnonzero(rng.random(2) < chances):
                    ends, order = (away, home) if leg else (home, away), len(rows)
                    time = ticketing.FIRST_MONDAY + np.timedelta64(24 * day + 8 + 9 * leg, "h")
                    for member in party:
                        ids = (10 * household + member, 10 * household + member * rng.integers(2))
                        rows.append((len(rows), order, *ids, *ends, time, 100 * abs(home - away)))
    names = (
        "ticket_id order_id passenger_id purchaser_id origin_station_id destination_station_id departed_at distance_km"
    )
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        (workspace.inbox / "tickets").mkdir(parents=True)
        tickets = pa.table([np.array(column) for column in zip(*rows, strict=True)], names.split())
        pq.write_table(tickets, workspace.inbox / "tickets/all.parquet")
        examples, _ = _past_examples(workspace)
    _show(OURS, examples)
    _show({"railhouse_shuffled_edges": OURS["railhouse"]}, tasks.with_shuffled_edges(examples, seed))


def _past_examples(workspace: Workspace) -> tuple[Examples, list[str]]:
    railhouse(workspace, "build")
    with duckdb.connect(workspace.build / DATABASE_NAME, read_only=True) as build:
        rows = build.sql("""
            select examples.*, person_id from intermediate.int_group_examples as examples
            join (select distinct * from landing.id_map) on passenger_key = person_key
            where role = 'training' and label is not null order by example_id
        """).to_arrow_table()
    return Examples(columns_of(rows)), rows["person_id"].to_pylist()


def _show(methods: Mapping[str, Method], examples: Examples) -> None:
    task = Task("group", GROUP.horizon_days, methods, [GROUP.metrics[0], GROUP.metrics[4]], watched=[])
    for score in comparison.backtest(task, list(methods), examples, seed=0):
        print(f"{score.method}: {score.metric} {score.value:.3f} ({score.low:.3f}-{score.high:.3f})")
