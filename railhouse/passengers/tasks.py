"""The two things that the passenger domain learns, and every method for them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from railhouse.learning import metrics
from railhouse.learning.calibration import Calibrated
from railhouse.learning.classifiers import Boosted, Classifier, Logistic
from railhouse.learning.examples import Examples
from railhouse.learning.task import Method, Task
from railhouse.passengers import features as f
from railhouse.passengers.baselines import LibraryClassifier, SameAsBefore, TwinSVM

FEWEST_EXAMPLES, FEWEST_OF_A_KIND, FEWEST_PASSENGERS = 200, 20, 20

PAPER_FEATURES = f.PROFILE + f.SEGMENT_PROFILE
OWN_GROUP_FEATURES = f.ON_SEGMENT + f.WAY_BACK + f.ELSEWHERE + f.SEGMENT + f.HABITS + f.FREQUENCY[2:] + f.RECENCY[:1]
LAPSE_FEATURES = f.RECENCY + f.FREQUENCY + f.RHYTHM + f.TENURE + f.HABITS + f.COMPANY


def _objection(examples: Examples) -> str | None:
    labels = examples.labels
    if len(labels) < FEWEST_EXAMPLES:
        return f"there are {len(labels)} past outcomes to learn from, and {FEWEST_EXAMPLES} are needed"
    if (passengers := len(np.unique(examples.units))) < FEWEST_PASSENGERS:
        return f"the past outcomes are of {passengers} passengers, and {FEWEST_PASSENGERS} are needed"
    if (np.unique(labels, return_counts=True)[1] >= FEWEST_OF_A_KIND).sum() < 2:
        return "nearly all past outcomes are the same, so there is nothing to learn from"
    return None


def _calibrated(make: Callable[[int], Classifier], folds: int = 3, needs_graph: bool = False) -> Method:
    return Method(lambda seed: Calibrated(lambda: make(seed), folds), needs_graph)


def _network(features: Sequence[str], classes: int, relations: int) -> Method:
    def make(seed: int) -> Classifier:
        from railhouse.passengers.graph_classifier import GraphClassifier

        return GraphClassifier(features, classes, relations, seed)

    return _calibrated(make, folds=1, needs_graph=relations > 0)


def ours(features: Sequence[str], classes: int, rounds: int, depth: int) -> Method:
    trees = {
        "max_depth": depth,
        "eta": 0.1,
        "min_child_weight": 30,
        "subsample": 0.7,
        "colsample_bynode": 0.5,
        "lambda": 20,
    }
    return _calibrated(lambda seed: Boosted(features, classes, seed, rounds, Logistic(features, classes, 10), **trees))


def _forest(seed: int) -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(100, min_samples_leaf=5, n_jobs=-1, random_state=seed)


def _lightgbm(seed: int) -> Any:
    from lightgbm import LGBMClassifier

    return LGBMClassifier(random_state=seed, verbose=-1, deterministic=True, force_row_wise=True)


def group_task(horizon_days: int) -> Task:
    classes = len(f.GROUPS)
    return Task(
        name="group",
        horizon_days=horizon_days,
        rungs={
            "same_as_last_period": Method(lambda _: SameAsBefore("last_period_group", classes)),
            "graph_attention": _network(PAPER_FEATURES, classes, len(f.RELATIONS)),
            "railhouse": ours(OWN_GROUP_FEATURES + f.CIRCLE, classes, rounds=40, depth=4),
        },
        roster={
            "random_forest": _calibrated(lambda seed: LibraryClassifier(_forest(seed), PAPER_FEATURES, classes)),
            "xgboost": _calibrated(lambda seed: Boosted(PAPER_FEATURES, classes, seed, 100, eta=0.1)),
            "lightgbm": _calibrated(lambda seed: LibraryClassifier(_lightgbm(seed), PAPER_FEATURES, classes)),
            "twin_svm": _calibrated(lambda seed: TwinSVM(PAPER_FEATURES, classes, seed)),
            "dnn": _network(PAPER_FEATURES, classes, relations=0),
            "railhouse_without_graph": ours(OWN_GROUP_FEATURES, classes, rounds=40, depth=4),
        },
        metrics=[
            metrics.MACRO_F1,
            metrics.ACCURACY,
            metrics.MACRO_PRECISION,
            metrics.MACRO_RECALL,
            metrics.LOG_LOSS,
            metrics.CALIBRATION_ERROR,
        ],
        watched=["recent_rail_trips", "recent_hidden_trips", "distance_km", "mean_fare", "weekend_share"],
        objection=_objection,
    )


def lapse_task(horizon_days: int) -> Task:
    return Task(
        name="lapse",
        horizon_days=horizon_days,
        rungs={
            "recency": _calibrated(lambda _: Logistic(["days_since_travel"], 2)),
            "graph_attention": _network(f.PROFILE, 2, len(f.RELATIONS)),
            "railhouse": ours(LAPSE_FEATURES, 2, rounds=30, depth=3),
        },
        metrics=[metrics.LOG_LOSS, metrics.AUC, metrics.CALIBRATION_ERROR],
        watched=["days_since_travel", "travel_days_30", "travel_days_90", "mean_fare", "weekend_share"],
        objection=_objection,
    )


TASKS = {"group": group_task, "lapse": lapse_task}


def with_shuffled_edges(examples: Examples, seed: int) -> Examples:
    """Give each example the neighbours of a random other one at the same cut-off and distance."""
    alike = (examples.columns["distance_km"], examples.cut_offs)
    donors = np.empty(len(examples), np.int64)
    donors[np.lexsort(alike)] = np.lexsort((np.random.default_rng(seed).random(len(examples)), *alike))
    donated = examples[donors]
    return Examples({**examples.columns, **{name: donated.columns[name] for name in f.CIRCLE}}, donated.graph)
