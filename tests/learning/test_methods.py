"""Every method on made-up examples, where the truth is known."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from sklearn.metrics import f1_score, log_loss

from railhouse.errors import RailhouseError
from railhouse.learning import metrics
from railhouse.learning.backtest import honest_split, score
from railhouse.learning.drift import DRIFTED, drift_from, reference_of
from railhouse.learning.examples import Examples, Graph
from railhouse.learning.persistence import read_state, save_state, with_state
from railhouse.learning.reasons import main_themes, typical_values
from railhouse.learning.registry import Registry
from railhouse.learning.training import Circumstances, TooLittleDataError, fitted, train
from railhouse.passengers import features, tasks
from railhouse.settings import Settings

GROUP, LAPSE = tasks.group_task(180), tasks.lapse_task(90)
NAMES = sorted({*tasks.PAPER_FEATURES, *tasks.OWN_GROUP_FEATURES, *tasks.LAPSE_FEATURES, *features.CIRCLE})
RUNGS = [(task, method) for task in (GROUP, LAPSE) for method in task.rungs]
TERMS = Settings().task_terms()["lapse"][0]
FIRST_DAY = np.datetime64("2024-01-01")


def made_up(count, seed, label=lambda columns, rng: rng.random(len(columns["unit"])) < 0.4):
    """Each example has one neighbour. The label function also sees that one's mean fare."""
    rng = np.random.default_rng(seed)
    columns, nodes = ({name: rng.random(count) for name in NAMES} for _ in range(2))
    columns |= {"unit": rng.integers(0, count // 2, count), "last_period_group": rng.integers(0, 2, count)}
    columns["cut_off_date"] = FIRST_DAY + 60 * rng.integers(0, 6, count)
    neighbours = np.full((count, 3, 1), -1, np.int32)
    neighbours[:, 1, 0] = np.arange(count)
    columns["label"] = label(columns | {"neighbours_fare": nodes["mean_fare"]}, rng).astype(np.int64)
    return Examples(columns, Graph(nodes, neighbours, np.ones(neighbours.shape, np.float32)))


def by_recency(columns, rng):
    return rng.random(len(columns["unit"])) < columns["days_since_travel"]


def value(metric, examples, forecasts):
    return metric.of(examples, forecasts)


@pytest.mark.parametrize(("task", "method"), RUNGS, ids=lambda each: getattr(each, "name", each))
def test_noise_scores_at_chance_and_a_seed_or_a_saved_model_repeats_it(task, method, tmp_path):
    past, future = made_up(1500, 1), made_up(3000, 2)
    estimator = fitted(task, method, past, seed=7)
    forecasts = estimator.forecast(future)
    assert value(metrics.AUC, future, forecasts) == pytest.approx(0.5, abs=0.04)
    assert value(metrics.LOG_LOSS, future, forecasts) == pytest.approx(0.673, abs=0.03)
    np.testing.assert_array_equal(fitted(task, method, past, seed=7).forecast(future), forecasts)
    save_state(estimator, tmp_path / "model")
    np.testing.assert_array_equal(
        with_state(task.methods[method].make(0), read_state(tmp_path / "model")).forecast(future), forecasts
    )


@pytest.mark.parametrize("method", GROUP.roster)
def test_the_roster_finds_a_plain_signal_with_calibrated_chances(method):
    past, future = made_up(3000, 1, by_recency), made_up(3000, 2, by_recency)
    forecasts = fitted(GROUP, method, past, 0).forecast(future)
    assert value(metrics.AUC, future, forecasts) > 0.75
    assert value(metrics.CALIBRATION_ERROR, future, forecasts) < 0.04


def test_the_graph_model_learns_from_neighbours_until_edges_are_shuffled():
    past, future = (made_up(6000, seed, lambda columns, _: columns["neighbours_fare"] > 0.5) for seed in (1, 2))
    assert value(metrics.AUC, future, fitted(GROUP, "graph_attention", past, 0).forecast(future)) > 0.9
    past, future = (
        tasks.with_shuffled_edges(each.with_columns({"distance_km": np.ones(len(each))}), 0) for each in (past, future)
    )
    assert value(metrics.AUC, future, fitted(GROUP, "graph_attention", past, 0).forecast(future)) < 0.55


def test_a_rare_group_is_chosen_though_it_is_not_the_likeliest():
    past, future = (made_up(6000, s, lambda c, rng: rng.random(6000) < 0.3 * (c["mean_fare"] > 0.8)) for s in (1, 2))
    forecasts = fitted(GROUP, "railhouse", past, 0).forecast(future)
    assert forecasts[forecasts[:, -1] == 1, 1].mean() < 0.35
    assert forecasts[future.columns["mean_fare"] > 0.85, -1].mean() > 0.7


def test_reasons_name_what_the_model_used():
    examples = made_up(3000, 1, by_recency)
    estimator = fitted(LAPSE, "railhouse", examples, 0)
    overdue = examples[examples.columns["days_since_travel"] > 0.8]
    themes = features.LAPSE_THEMES
    first, _ = main_themes(
        estimator,
        overdue,
        estimator.forecast(overdue),
        np.ones(len(overdue), int),
        themes,
        typical_values(examples, themes),
    )
    assert set(first.to_pylist()) == {"recency"}


def test_metrics_equal_scikit_learns_and_intervals_widen_with_clustering():
    rng = np.random.default_rng(0)
    chances, labels = rng.dirichlet(np.ones(4), 40).repeat(25, axis=0), rng.integers(0, 3, 40).repeat(25)
    forecasts = np.column_stack([chances, chances.argmax(axis=1)])

    def scored(units):
        return score(
            "", "", [metrics.MACRO_F1, metrics.LOG_LOSS], Examples({"unit": units, "label": labels}), forecasts
        )

    f1, loss = scored(np.arange(1000))
    assert f1.value == pytest.approx(f1_score(labels, chances.argmax(axis=1), average="macro"))
    assert loss.value == pytest.approx(log_loss(labels, chances, labels=range(4)))
    _, clustered = scored(np.arange(1000) // 25)
    assert clustered.high - clustered.low > 3 * (loss.high - loss.low) > 0


def test_a_split_learns_only_outcomes_known_by_its_test_day_or_else_holds_units_out():
    examples = made_up(1000, 1)
    forward = honest_split(examples, 90)
    assert set(examples.cut_offs[forward.test]) == {FIRST_DAY + 300}
    assert (forward.protocol, examples.cut_offs[forward.train].max()) == ("forward", FIRST_DAY + 180)
    short = honest_split(examples, 290)
    assert short.protocol == "same_period_held_out"
    assert not set(examples.units[short.train]) & set(examples.units[short.test])


def test_drift_shows_a_shift_or_a_lost_column_and_nothing_else():
    reference, today = reference_of(made_up(3000, 1), ["mean_fare", "mean_km", "age_years"]), made_up(3000, 2)
    drift = drift_from(
        reference,
        today.with_columns({"mean_fare": today.columns["mean_fare"] + 0.3, "age_years": np.full(3000, np.nan)}),
    )
    assert {name for name, index in drift.items() if index > DRIFTED} == {"mean_fare", "age_years"}


@pytest.fixture
def trained(home):
    quick = replace(LAPSE, rungs={name: LAPSE.rungs[name] for name in ("recency", "railhouse")})

    def trained(examples, as_of, champion=None, method=None):
        given = Circumstances(as_of, 400, 0, {}, TERMS, method)
        return train(quick, examples, examples, given, Registry(home.workspace), champion)

    return trained


def test_a_challenger_serves_unless_it_is_worse_on_new_outcomes(home, trained):
    examples = made_up(3000, 1, lambda columns, rng: rng.random(3000) < columns["mean_fare"])
    first = trained(examples, date(2024, 6, 1))
    assert first.method == "railhouse"

    def champion(as_of=date(2026, 1, 1), definition=TERMS):
        return Registry(home.workspace).champion("lapse", definition, None, as_of)

    worse = trained(
        made_up(3000, 2, lambda c, rng: rng.random(3000) < c["mean_fare"]), date(2025, 2, 1), first, "recency"
    )
    assert ("does not replace" in worse.verdict, champion()) == (True, first)
    better = trained(made_up(3000, 3, by_recency), date(2025, 3, 1), first)
    assert (champion(), champion(date(2025, 2, 28)), champion(date(2024, 5, 31))) == (better, first, None)
    assert champion(definition="another horizon") is None

    # Training for an earlier day leaves today's champion alone.
    trained(examples, date(2024, 1, 1), trained(examples, date(2024, 1, 1)))
    assert champion() == better

    assert first.model_id in home.railhouse("models", "rollback", "lapse").stdout
    assert champion() == first
    home.configure("passengers: {lapse_horizon_days: 30}")
    assert "no earlier model" in home.railhouse("models", "rollback", "lapse", expect=1).stderr
    assert "other settings" in home.railhouse("models", "promote", worse.model_id, expect=1).stderr
    home.configure("")
    home.railhouse("models", "promote", worse.model_id)
    assert champion() == worse
    assert [line.split()[0] for line in home.railhouse("models").stdout.splitlines() if "champion" in line] == [
        worse.model_id
    ]


def test_too_few_or_uniform_outcomes_train_nothing(trained):
    two_people = made_up(1000, 1).with_columns({"unit": np.arange(1000) % 2})
    for examples in (made_up(150, 1), two_people, made_up(1000, 1, lambda columns, _: columns["unit"] < 3)):
        with pytest.raises(TooLittleDataError):
            trained(examples, date(2025, 1, 1))


def test_a_damaged_model_or_a_newer_registry_says_what_to_do(home):
    with pytest.raises(RailhouseError, match="railhouse train"):
        read_state(home.write("model", "damaged"))
    home.write("registry/registry.json", '{"format": 2}')
    with pytest.raises(RailhouseError, match="Upgrade Railhouse"):
        Registry(home.workspace)
