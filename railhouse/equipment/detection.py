"""The paper's method (section 4.3): XGBoost on single records, with generated faults among them."""

from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xgboost

from railhouse.equipment.augmentation import NORMAL, Labelled, augmented, likeness
from railhouse.equipment.fleet import Fleet, FleetExamples
from railhouse.equipment.sizes import Sizes
from railhouse.learning.classifiers import loaded_trees, stored_trees
from railhouse.learning.examples import pair_keys
from railhouse.learning.persistence import packed, unpacked
from railhouse.learning.task import Array

MOST_CODES = 64
SURELY_NORMAL = -15.0


class RecordColumns:
    """Cleaned records as numbers, with each code as its place in a list."""

    def __init__(self) -> None:
        self.columns_ = packed({})

    def fit(self, fleet: Fleet, records: pa.Table) -> Self:
        columns = {}
        for key in fleet.varying_signals(np.datetime64(pc.max(records["recorded_date"]).as_py())):
            codes = pc.value_counts(records[f"signal_{key}"].drop_null()) if fleet.signals[key]["is_coded"] else None
            columns[key] = codes and [each["values"] for each in sorted(codes.to_pylist(), key=_commonest)[:MOST_CODES]]
        self.columns_ = packed(columns)
        return self

    @property
    def codes(self) -> dict[str, list[str] | None]:
        return dict(unpacked(self.columns_))

    def transform(self, records: pa.Table) -> Array:
        rows = np.full((len(records), max(1, len(self.codes))), np.nan, np.float32)
        for at, (key, codes) in enumerate(self.codes.items()):
            cells = records[f"signal_{key}"] if f"signal_{key}" in records.column_names else None
            if cells is not None and codes:
                rows[:, at] = pc.index_in(cells.cast(pa.string()), pa.array(codes)).to_numpy()
            elif cells is not None and not pa.types.is_string(cells.type):
                rows[:, at] = cells.to_numpy()
        return rows

    def labelled(self, records: pa.Table, fault_types: list[str]) -> Labelled:
        kinds = pc.index_in(records["fault_type"], pa.array(fault_types, pa.string())).fill_null(NORMAL).to_numpy()
        return Labelled(
            self.transform(records), kinds, np.array([bool(codes) for codes in self.codes.values()] or [False])
        )


def _commonest(tally: dict[str, Any]) -> tuple[int, str]:
    return -tally["counts"], tally["values"]


def records_on(examples: FleetExamples) -> pa.Table:
    """The sampled records of just these examples' trains and days."""
    fleet, days = examples.fleet, np.unique(examples.train_days)
    own = pair_keys(fleet.train_of[days], fleet.days[days])
    return fleet.records.filter(np.isin(_record_keys(fleet.records), own))


def training_records(examples: FleetExamples, sizes: Sizes) -> pa.Table:
    records = records_on(examples)
    is_normal = records["fault_type"].is_null()
    return pa.concat_tables(records.filter(side)[: sizes.normal_records] for side in (is_normal, pc.invert(is_normal)))


def _record_keys(records: pa.Table) -> Array:
    return pair_keys(records["train"].to_numpy(), records["recorded_date"].to_numpy())


class Detector:
    """A model for each fault type, as in the paper, that tells its records from normal ones."""

    def __init__(self, sizes: Sizes, seed: int) -> None:
        self.sizes, self.seed = sizes, seed
        self.columns_ = RecordColumns()
        self.trees_: dict[str, Array] = {}
        self.found: list[dict[str, Any]] = []

    def fit(self, examples: FleetExamples) -> Self:
        from railhouse.equipment.gan import ConditionalGAN

        records = training_records(examples, self.sizes)
        fault_types = sorted(records["fault_type"].drop_null().unique().to_pylist())
        if (
            not fault_types
            or not records["fault_type"].null_count
            or not self.columns_.fit(examples.fleet, records).codes
        ):
            return self
        real, gan = self.columns_.labelled(records, fault_types), ConditionalGAN(self.seed, self.sizes.gan_epochs)
        rows, kinds, is_coded = augmented(real, gan, round(self.sizes.ratio * records["fault_type"].null_count))
        names = list(map(examples.fleet.name_of, self.columns_.codes))
        for kind, fault_type in enumerate(fault_types):
            is_used = np.isin(kinds, [NORMAL, kind])
            parameters = {"objective": "binary:logistic", "max_depth": 5, "max_bin": 64, "seed": self.seed}
            trees = xgboost.train(
                parameters,
                xgboost.QuantileDMatrix(rows[is_used], kinds[is_used] == kind, max_bin=64),
                self.sizes.rounds,
            )
            self.trees_[fault_type] = stored_trees(trees)
            gains, generated = trees.get_score(importance_type="total_gain"), gan.sample(np.full(500, kind))
            self.found += [
                {
                    "fault_type": fault_type,
                    "signal": name,
                    "importance": gains.get(f"f{at}", 0) / (sum(gains.values()) or 1),
                }
                | likeness(real.rows[real.kinds == kind, at], generated[:, at], is_coded[at])
                for at, name in enumerate(names)
            ]
        return self

    def alarms(self, examples: FleetExamples) -> tuple[Array, list[str | None]]:
        """For each example, the highest log-odds among its newest day's records, and the signal most behind that."""
        fleet = examples.fleet
        records = fleet.records.take(np.argsort(_record_keys(fleet.records), kind="stable"))
        keys, starts = np.unique(_record_keys(records), return_index=True)
        wanted = pair_keys(fleet.train_of, fleet.days)[examples.train_days]
        newest = np.searchsorted(keys, wanted, "right") - 1
        is_recent = (newest >= 0) & (wanted - np.append(keys, 0)[newest] < 7)
        inputs, margins = self.columns_.transform(records), np.full(len(examples), SURELY_NORMAL)
        day_of, names = np.searchsorted(starts, np.arange(len(records)), "right"), list(self.columns_.codes)
        signals = np.full(len(examples), None)
        for fault_type, rows in examples.by_type().items():
            if fault_type in self.trees_ and len(known := rows[is_recent[rows]]):
                trees = loaded_trees(self.trees_[fault_type])
                detected = trees.inplace_predict(inputs, predict_type="margin")
                worst = np.lexsort((-detected, day_of))[starts][newest[known]]
                margins[known] = detected[worst]
                parts = trees.predict(xgboost.DMatrix(inputs[worst]), pred_contribs=True, approx_contribs=True)
                signals[known] = np.array(names)[parts[:, :-1].argmax(axis=1)]
        return margins, signals.tolist()
