"""Splits, scores and drift."""

import numpy as np
import pytest
from made_up import FIRST_DAY, made_up
from sklearn.metrics import f1_score, log_loss

from railhouse.learning import metrics
from railhouse.learning.backtest import honest_split, score
from railhouse.learning.drift import DRIFTED, drift_from, reference_of
from railhouse.learning.examples import Examples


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
