"""`railhouse compare equipment`: the paper's roster (section 5.3), for its detection and for our forecast."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from xgboost import XGBClassifier

from railhouse.equipment.augmentation import NORMAL, Labelled, Smote, augmented
from railhouse.equipment.detection import RecordColumns, records_on, training_records
from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.gan import ConditionalGAN
from railhouse.equipment.precursors import Warnings
from railhouse.equipment.sizes import Sizes
from railhouse.learning import comparison, metrics
from railhouse.learning.backtest import Score, score
from railhouse.learning.examples import Examples
from railhouse.learning.task import Array, Metric, Task
from railhouse.learning.training import usable_split
from railhouse.progress import progress_bar

ROUNDS = (100, 200, 300)
ALGORITHMS = ("random_forest", "gbdt", "adaboost", "xgboost")
DETECTION_METRICS = (metrics.PR_AUC, metrics.F1, metrics.PRECISION, metrics.RECALL, metrics.ACCURACY)
MOST_TEST_RECORDS = 50_000


def compare(task: Task, examples: FleetExamples, sizes: Sizes, seed: int) -> Iterator[Score]:
    split = usable_split(task, examples)
    past, later = examples[split.train], examples[split.test]
    yield from comparison.backtest(task, list(task.methods), examples, seed)
    yield from _forecasts(task, past, later, split.protocol, sizes, seed)
    yield from _detections(past, later, f"same_instant_{split.protocol}", sizes, seed)


def _forecasts(
    task: Task, past: FleetExamples, later: FleetExamples, protocol: str, sizes: Sizes, seed: int
) -> Iterator[Score]:
    """On our warnings. Weeks before a fault are commoner than 1:100, so they grow tenfold, as the paper's do."""
    warnings = Warnings(task.horizon_days).fit(past, past.labels)
    rows, kinds = warnings.transform(past), np.where(past.labels == 1, past.columns["type"], NORMAL)
    real = Labelled(rows, kinds, np.zeros(rows.shape[1], bool))
    wanted = 10 * np.bincount(kinds[kinds != NORMAL])
    return _roster(real, wanted, later, warnings.transform(later), protocol, task.metrics, sizes, seed)


def detection_split(past: FleetExamples, later: FleetExamples, sizes: Sizes) -> tuple[Labelled, Examples, Array] | None:
    """Earlier records to train on, and later ones, each weighted by how many records it stands for."""
    records, tested = training_records(past, sizes), records_on(later)
    is_normal = tested["fault_type"].is_null().to_numpy()
    if not 0 < records["fault_type"].null_count < len(records) or len(np.unique(is_normal)) < 2:
        return None
    columns = RecordColumns().fit(past.fleet, records)
    is_kept = ~is_normal | (is_normal.cumsum() <= MOST_TEST_RECORDS)
    weights = tested["stride"].to_numpy() * np.where(is_normal, max(1, is_normal.sum() / MOST_TEST_RECORDS), 1)
    truth = Examples(
        {"unit": tested["train"].to_numpy(), "label": (~is_normal).astype(np.int64), "stands_for": weights}
    )
    return columns.labelled(records, list(past.fault_types)), truth[is_kept], columns.transform(tested.filter(is_kept))


def _detections(past: FleetExamples, later: FleetExamples, protocol: str, sizes: Sizes, seed: int) -> Iterator[Score]:
    if split := detection_split(past, later, sizes):
        real, truth, inputs = split
        wanted = round(sizes.ratio * np.count_nonzero(real.kinds == NORMAL))
        yield from _roster(real, wanted, truth, inputs, protocol, DETECTION_METRICS, sizes, seed)


def _roster(
    real: Labelled,
    wanted: Array | int,
    truth: Examples,
    inputs: Array,
    protocol: str,
    measures: Sequence[Metric],
    sizes: Sizes,
    seed: int,
) -> Iterator[Score]:
    with_gan = augmented(real, ConditionalGAN(seed, sizes.gan_epochs), wanted)
    is_fault = real.kinds != NORMAL
    balancing = np.where(is_fault, np.count_nonzero(~is_fault) / is_fault.sum(), 1)
    entries = [
        (name, treatment, rows, None) for name in ALGORITHMS for treatment, rows in (("raw", real), ("cgan", with_gan))
    ]
    controls = [
        ("xgboost", "class_weights", real, balancing),
        ("xgboost", "smote", augmented(real, Smote(seed), wanted), None),
    ]
    # AdaBoost takes no gaps.
    usual = SimpleImputer(strategy="median", keep_empty_features=True).fit(real.rows)
    with progress_bar(protocol, len(entries) + len(controls)) as progress:
        for name, treatment, (rows, kinds, _), weights in [*entries, *controls]:
            progress.detail(f"{name}, {treatment}")
            filled = (usual.transform(each) for each in (rows, inputs))
            labels = kinds != NORMAL
            # Extra faults raise every chance by a known factor.
            excess = (
                np.average(labels, weights=weights)
                / np.average(~labels, weights=weights)
                * (~is_fault).sum()
                / is_fault.sum()
            )
            for rounds, chance in zip(
                ROUNDS, _staged(name, next(filled), labels, weights, next(filled), seed), strict=False
            ):
                corrected = chance / (chance + (1 - chance) * excess)
                forecasts = np.column_stack([1 - corrected, corrected, chance > 0.5])
                yield from score(f"{name}_{treatment}_{rounds}", protocol, measures, truth, forecasts)
            progress.advance()


def _staged(name: str, rows: Array, labels: Array, weights: Any, inputs: Array, seed: int) -> list[Array]:
    """The chances after each of ROUNDS, from one fit."""
    if name == "random_forest":
        forest = RandomForestClassifier(ROUNDS[-1], min_samples_leaf=3, n_jobs=-1, random_state=seed).fit(rows, labels)
        votes = np.array([tree.predict_proba(inputs)[:, 1] for tree in forest.estimators_])
        return [votes[:rounds].mean(axis=0) for rounds in ROUNDS]
    if name == "adaboost":
        stages = (
            AdaBoostClassifier(n_estimators=ROUNDS[-1], random_state=seed)
            .fit(rows, labels)
            .staged_predict_proba(inputs)
        )
        # It stops early once it fits perfectly.
        chances = [stage[:, 1] for stage in stages]
        return [chances[:rounds][-1] for rounds in ROUNDS]
    if name == "gbdt":
        trees = LGBMClassifier(
            n_estimators=ROUNDS[-1],
            max_depth=5,
            reg_lambda=1,
            random_state=seed,
            verbose=-1,
            deterministic=True,
            force_row_wise=True,
        )
        booster = trees.fit(rows, labels).booster_
        return [booster.predict(inputs, num_iteration=rounds) for rounds in ROUNDS]
    model = XGBClassifier(n_estimators=ROUNDS[-1], max_depth=5, random_state=seed).fit(
        rows, labels, sample_weight=weights
    )
    return [model.predict_proba(inputs, iteration_range=(0, rounds))[:, 1].astype(np.float64) for rounds in ROUNDS]
