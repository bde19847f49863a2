"""The equipment methods on made-up numbers, where the truth is known."""

import duckdb
import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score
from support import restored

from railhouse.equipment.alerts import Depot, TrainDays
from railhouse.equipment.augmentation import NORMAL, Labelled, Smote, augmented, likeness
from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.gan import ConditionalGAN
from railhouse.equipment.tasks import fault_task
from railhouse.equipment.windows import views_of
from railhouse.learning import metrics
from railhouse.learning.backtest import honest_split
from railhouse.learning.examples import Examples
from railhouse.learning.training import fitted
from railhouse.learning.warehouse import Warehouse
from railhouse.settings import Settings

TASK = fault_task(Settings())
DAY = np.datetime64("2024-01-01")


def made_up(warning, trains):
    """Signal s0 rises by `warning` deviations in the week before a fault. Signal s9 is the train's number."""
    database = duckdb.connect()
    database.execute(f"""
        create macro luck(what) as hash(what::varchar) / 2e19;
        create table days as select 'T' || t as train_id, t, '' as cab, d, date '2024-01-01' + d::int as recorded_date,
            luck([t, d]) < 0.02 as is_fault from range({trains}) as a (t), range(200) as b (d);
        create table truth as select *,
            coalesce(bool_or(is_fault) over (own rows between 1 following and 7 following), false)::int as label,
            coalesce(lead(is_fault) over own, false)::int as faults_tomorrow,
            d - max(d) filter (is_fault) over own as days_since_fault
            from days window own as (partition by t order by d);
        create table signals as select 's' || s as signal_key, 'signal ' || s as column_name, false as is_coded, s
            from range(10) as c (s);
        create table signal_days as select train_id, cab, recorded_date, signal_key, 9 as records, 9 as readings,
            if(s = 9, t, 9 * luck([s, t, -1]) + 3.5 * luck([s, t, d]) + {warning} * label * (s = 0)::int) as mean,
            0e0 as spread, mean as lowest, mean as highest from truth, signals;
        create table records as select hash(train_id, recorded_date) as record_id,
            if(is_fault, 'X', null) as fault_type,
            * from days join (
                pivot signal_days on 'signal_' || signal_key using max(mean) group by train_id, recorded_date
            ) using (train_id, recorded_date);
        create table code_days as select *, '' as code from signal_days limit 0;
    """)
    tables = {
        name: database.sql(f"from memory.main.{name}") for name in ("signals", "signal_days", "code_days", "records")
    }
    rows = database.sql("""
        select train_id, 'X' as fault_type, 0 as faults_180, t as unit, recorded_date as cut_off_date,
            label,
            faults_tomorrow, days_since_fault, days_since_fault as days_since_any_fault
        from truth where d < 193 order by t, d
    """)
    examples = FleetExamples.of(Warehouse(database, **tables), rows.to_arrow_table())
    split = honest_split(examples, 7, 0.4)
    return examples[split.train], examples[split.test]


@pytest.mark.parametrize("method", TASK.rungs)
def test_noise_scores_at_chance_and_a_seed_or_a_saved_model_repeats_it(method, tmp_path):
    past, future = made_up(warning=0, trains=100)
    estimator = fitted(TASK, method, past, seed=3)
    forecasts = estimator.forecast(future)
    assert metrics.AUC.of(future, forecasts) == pytest.approx(0.5, abs=0.06)
    assert forecasts[:, 1].mean() == pytest.approx(future.labels.mean(), abs=0.05)
    np.testing.assert_array_equal(fitted(TASK, method, past, seed=3).forecast(future), forecasts)
    again = restored(TASK, method, estimator, tmp_path)
    np.testing.assert_array_equal(again.forecast(future), forecasts)
    assert again.reasons(future) == estimator.reasons(future)
    assert not any("signal 9" in reason for reason in again.reasons(future))


@pytest.mark.parametrize("trains", [4, 30])
def test_a_planted_warning_is_found_and_named(trains):
    past, future = made_up(warning=4, trains=trains)
    estimator = fitted(TASK, "railhouse", past, seed=0)
    forecasts = estimator.forecast(future)
    assert metrics.AUC.of(future, forecasts) > 0.85
    assert "signal 0 is" in estimator.reasons(future)[forecasts[:, 1].argmax()]
    assert max(estimator.findings(), key=lambda row: row["importance"])["signal"] == "signal 0"


def test_shifts_are_against_the_cabs_own_past_and_see_nothing_later():
    daily = 1e9 + np.random.default_rng(0).normal(0, 1e6, (150, 1))
    daily[118] = np.nan

    def views(values):
        return views_of(values, np.full(values.shape, 10), np.array([False]), np.array([3, 120]))[:, 0]

    early, late = views(daily)
    baseline = daily[24:114]
    assert np.isnan(early[:3]).all()
    assert late[1] == pytest.approx((np.nanmean(daily[118:121]) - baseline.mean()) / baseline.std(), rel=0.01)
    np.testing.assert_array_equal(views(daily[:121]), [early, late])


def test_alerts_keep_to_the_budget_and_stand_until_a_week_or_a_fault_has_passed():
    train, day = np.tile([0, 1, 2], 9), np.repeat(np.arange(9), 3)
    days = TrainDays.of(train, DAY + day, np.tile([0.5, 0.3, 0.01], 9))
    since_fault = np.where((train == 1) & (day >= 3), day - 3, np.nan)
    listed = Depot(1, 0.02, 7).priorities(days, since_fault) > 0
    assert list(zip(day[listed], train[listed], strict=True)) == [(0, 0), (1, 1), (3, 1), (7, 0)]

    # Train 0's fault on day 8 was foreseen. Train 2's was not.
    columns = {"unit": train, "cut_off_date": DAY + day, "type": 0 * day, "days_since_any_fault": since_fault}
    columns |= {"faults_tomorrow": (day == 7) & (train != 1), "label": (day >= 1) & (day <= 7) & (train != 1)}
    forecasts = np.column_stack([1 - days.probability, days.probability])
    values = [metric.of(Examples(columns), forecasts) for metric in Depot(1, 0.02, 7).metrics()]
    assert values == pytest.approx([0.5, 0.5, 1000 * 3 / 27])


@pytest.mark.parametrize("sampler", [ConditionalGAN(0, epochs=10), Smote(0)], ids=["gan", "smote"])
def test_generated_faults_are_valid_and_like_their_own_type(sampler):
    rng = np.random.default_rng(0)
    kinds = np.repeat([NORMAL, 0, 2], [500, 80, 80])
    rows = np.column_stack(
        [rng.normal(5 * kinds), np.where(kinds == 0, 7, rng.choice([3, 40], 660)), np.full(660, np.nan)]
    )
    made = augmented(Labelled(rows.astype(np.float32), kinds, np.array([False, True, False])), sampler, wanted=400)
    assert np.bincount(made.kinds + 1).tolist() == [500, 400, 0, 400]
    generated, faults = made.rows[660:], rows[500:, 0].astype(np.float32)
    assert set(generated[:, 1]) == {3, 7, 40}
    assert faults.min() <= generated[:, 0].min() < generated[:, 0].max() <= faults.max()
    for kind in (0, 2):
        for column in (0, 1):
            own = generated[made.kinds[660:] == kind, column]
            assert likeness(rows[kinds == kind, column], own, is_coded=column == 1)["distance"] < 0.25


def test_ranking_metrics_equal_scikit_learns_with_ties_and_weights():
    rng = np.random.default_rng(0)
    chance, weights = rng.random(500).round(1), rng.random(500)
    examples = Examples(
        {"unit": np.arange(500), "label": (rng.random(500) < chance).astype(int), "stands_for": weights}
    )
    for metric, reference in ((metrics.PR_AUC, average_precision_score), (metrics.AUC, roc_auc_score)):
        expected = reference(examples.labels, chance, sample_weight=weights)
        assert metric.of(examples, np.column_stack([1 - chance, chance])) == pytest.approx(expected)
