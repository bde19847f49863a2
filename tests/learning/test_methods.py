"""Every method on made-up examples, where the truth is known."""

import numpy as np
import pytest
from made_up import by_recency, made_up
from support import restored

from railhouse.learning import metrics
from railhouse.learning.reasons import main_themes, typical_values
from railhouse.learning.training import fitted
from railhouse.passengers import features, tasks

GROUP, LAPSE = tasks.group_task(180), tasks.lapse_task(90)
RUNGS = [(task, method) for task in (GROUP, LAPSE) for method in task.rungs]


@pytest.mark.parametrize(("task", "method"), RUNGS, ids=lambda each: getattr(each, "name", each))
def test_noise_scores_at_chance_and_a_seed_or_a_saved_model_repeats_it(task, method, tmp_path):
    past, future = made_up(1500, 1), made_up(3000, 2)
    estimator = fitted(task, method, past, seed=7)
    forecasts = estimator.forecast(future)
    assert metrics.AUC.of(future, forecasts) == pytest.approx(0.5, abs=0.04)
    assert metrics.LOG_LOSS.of(future, forecasts) == pytest.approx(0.673, abs=0.03)
    np.testing.assert_array_equal(fitted(task, method, past, seed=7).forecast(future), forecasts)
    np.testing.assert_array_equal(restored(task, method, estimator, tmp_path).forecast(future), forecasts)


@pytest.mark.parametrize("method", GROUP.roster)
def test_the_roster_finds_a_plain_signal_with_calibrated_chances(method):
    past, future = made_up(3000, 1, by_recency), made_up(3000, 2, by_recency)
    forecasts = fitted(GROUP, method, past, 0).forecast(future)
    assert metrics.AUC.of(future, forecasts) > 0.75
    assert metrics.CALIBRATION_ERROR.of(future, forecasts) < 0.04


def test_the_graph_model_learns_from_neighbours_until_edges_are_shuffled():
    past, future = (made_up(6000, seed, lambda columns, _: columns["neighbours_fare"] > 0.5) for seed in (1, 2))
    assert metrics.AUC.of(future, fitted(GROUP, "graph_attention", past, 0).forecast(future)) > 0.9
    past, future = (
        tasks.with_shuffled_edges(each.with_columns({"distance_km": np.ones(len(each))}), 0) for each in (past, future)
    )
    assert metrics.AUC.of(future, fitted(GROUP, "graph_attention", past, 0).forecast(future)) < 0.55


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
