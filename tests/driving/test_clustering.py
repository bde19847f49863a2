"""The methods and their scores, on made-up profiles."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import metrics

from railhouse.driving import comparing, sizes
from railhouse.driving.indices import AGAINST_LABELS, INTERNAL
from railhouse.driving.rivals import PAPER_PROFILES, Scaled, profiles
from railhouse.driving.runs import IN_GPS, NO_MODE, NOT_IN_GPS, told
from railhouse.driving.tasks import mode_task
from railhouse.learning.examples import Examples
from railhouse.learning.training import fitted

SMALL = sizes.Sizes((32,), (32,), (16,), (32,), 4, 3e-3, 200, 100, 200)


@pytest.fixture(autouse=True)
def small_networks(monkeypatch):
    monkeypatch.setitem(sizes.SIZES, "quick", SMALL)


def runs_of(counts, seed=0, tonnages=(1000,)):
    """Each mode slows in a place of its own. A heavy train is slower all the way, and more so where it has slowed."""
    rng, labels, along = np.random.default_rng(seed), np.repeat(np.arange(len(counts)), counts), np.linspace(0, 1, 120)
    labels, tonnage = rng.permutation(labels), rng.choice(tonnages, len(labels)) * rng.normal(1, 0.03, len(labels))
    dip = np.exp(-(((along - (labels[:, None] + 1) / (len(counts) + 1)) / 0.1) ** 2))
    speed = (
        25 - (6 + (5 + labels[:, None]) * dip) * (tonnage[:, None] / 1000) ** 0.5 + rng.normal(0, 0.3, (len(labels), 1))
    )
    columns = {name: np.full(speed.shape, np.nan) for name in IN_GPS + NOT_IN_GPS}
    columns |= {
        "speed_mps": speed,
        "acceleration": np.gradient(speed, axis=1),
        "seconds": np.cumsum(100 / speed, axis=1),
    }
    columns |= {"has_unusual_signal": 0 * speed}
    columns |= {"unit": np.arange(len(labels)), "label": labels, "tonnage_t": tonnage, "group": 0 * labels}
    return told(Examples(columns | {"earlier_mode": 0 * labels + NO_MODE, "is_old": labels < 0}), len(counts))


def modes_by(method, runs):
    return fitted(mode_task(), method, runs, 0).forecast(runs)


@pytest.mark.parametrize("method", list(mode_task().methods))
def test_every_method_parts_plain_modes_and_repeats_itself(method):
    runs = runs_of([60, 60, 60])
    modes = modes_by(method, runs)
    assert metrics.adjusted_rand_score(runs.labels, modes) > (0.4 if method == "aaec" or "features" in method else 0.9)
    assert np.array_equal(modes, modes_by(method, runs))


@pytest.mark.parametrize("counts", [[300], [500, 300, 12], [30]])
def test_ours_finds_the_number_of_modes_whatever_the_load(counts):
    runs = runs_of(counts, tonnages=(700, 2500))
    modes = modes_by("railhouse", runs)
    assert modes.max() + 1 == len(counts)
    assert metrics.cluster.contingency_matrix(runs.labels, modes).max(axis=1).sum() > 0.98 * len(runs)


def test_runs_of_unknown_tonnage_make_no_modes_of_their_own():
    runs = runs_of([200, 100], tonnages=(700, 2500))
    runs = runs.with_columns({"tonnage_t": np.where(runs.units % 4, runs.columns["tonnage_t"], np.nan)})
    assert metrics.adjusted_rand_score(runs.labels, modes_by("railhouse", runs)) > 0.95


def test_a_small_difference_in_load_does_not_explain_away_a_mode():
    runs = runs_of([50, 50])
    runs = runs.with_columns({"tonnage_t": 400.0 + 20 * runs.labels})
    assert metrics.adjusted_rand_score(runs.labels, modes_by("railhouse", runs)) > 0.95


def test_a_new_way_of_driving_is_unusual_until_retraining_gives_it_a_mode():
    runs = runs_of([300, 200, 40])
    is_old = runs.labels < 2
    earlier = fitted(mode_task(), "railhouse", runs[is_old], 0).forecast(runs)
    assert {*earlier[~is_old]} == {NO_MODE}
    modes = modes_by("railhouse", runs.with_columns({"earlier_mode": earlier, "is_old": is_old}))
    assert np.mean(modes[is_old] == earlier[is_old]) > 0.97
    assert np.mean(modes[~is_old] == 2) > 0.9


def test_scores_match_their_definitions():
    runs, rng = runs_of([40, 30, 20]), np.random.default_rng(1)
    modes = np.where(rng.random(len(runs)) < 0.2, rng.integers(0, 4, len(runs)), runs.labels)
    rows = Scaled(profiles(PAPER_PROFILES)).fit(runs).of(runs).astype(np.float64)
    distances, is_within = cdist(rows, rows), modes[:, None] == modes
    centres = np.array([rows[modes == mode].mean(axis=0) for mode in range(4)])
    apart = cdist(centres, centres)[np.triu_indices(4, 1)]
    expected = {
        "ari": metrics.adjusted_rand_score(runs.labels, modes),
        "nmi": metrics.normalized_mutual_info_score(runs.labels, modes),
        "cluster_accuracy": sum(np.bincount(runs.labels[modes == mode]).max() for mode in range(4)) / len(runs),
        "dunn": distances[~is_within].min() / distances[is_within].max(),
        "separation": apart.sum() / 12,
        "l_value": metrics.calinski_harabasz_score(rows, modes),
        "min_centroid_distance": apart.min() ** 2,
        "compactness": np.mean([cdist(rows[modes == mode], centres[[mode]]).mean() for mode in range(4)]),
        "davies_bouldin": metrics.davies_bouldin_score(rows, modes),
    }
    assert {each.name: each.of(runs, modes) for each in AGAINST_LABELS + INTERNAL} == pytest.approx(expected)


def test_compare_sweeps_to_the_planted_number_and_tunes(monkeypatch):
    monkeypatch.setitem(sizes.SIZES, "quick", replace(SMALL, learning_steps=45, gan_steps=10))
    compared = comparing.compare(mode_task(), runs_of([20] * 6), "quick", 0)
    scores = {(each.protocol, each.method, each.metric): each.value for each in compared}
    assert scores["sweep_choice", "kmeans", "modes"] == 6
    assert 8 <= scores["tuned", "dec", "width_1"] <= 64
    assert {method for protocol, method, _ in scores if protocol == "gps_only"} == set(mode_task().methods)
