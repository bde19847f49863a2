"""Our GAN beside CTGAN's default, on the same fault records. CTGAN is no dependency: `pip install ctgan` for this."""

import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import Self, cast

import duckdb
import numpy as np
import pandas as pd
from xgboost import XGBClassifier

from benchmarks.measuring import railhouse
from railhouse.equipment.augmentation import NORMAL, Sampler, Smote, augmented
from railhouse.equipment.comparing import detection_split
from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.gan import FEW_VALUES, ConditionalGAN
from railhouse.equipment.service import FleetSource
from railhouse.equipment.sizes import sizes_of
from railhouse.learning.backtest import honest_split, score
from railhouse.learning.metrics import PR_AUC
from railhouse.learning.task import Array
from railhouse.learning.warehouse import Warehouse
from railhouse.settings import Settings
from railhouse.simulation.card_exports import card_files
from railhouse.simulation.exports import FLEET_DAYS, save
from railhouse.workspace import DATABASE_NAME, Workspace

TABLES = {"examples": "fault_examples", "records": "record_samples"} | {
    name: name for name in ("signals", "signal_days", "code_days")
}


class _Ctgan:
    def fit(self, rows: Array, conditions: Array, is_coded: Array) -> Self:
        from ctgan import CTGAN

        frame = pd.DataFrame(rows).rename(columns=str)
        frame = frame.fillna(frame.median()).fillna(0).assign(kind=conditions)
        self._model = CTGAN()
        self._model.set_random_state(0)
        self._model.fit(frame, [name for name in frame if frame[name].nunique() <= FEW_VALUES])
        return self

    def sample(self, conditions: Array) -> Array:
        """Its conditioning is loose, so rows of the wanted type are picked from many."""
        made = self._model.sample(10 * len(conditions))
        rows = np.empty((len(conditions), made.shape[1] - 1), np.float32)
        for kind, count in zip(*np.unique(conditions, return_counts=True), strict=True):
            own = made[made["kind"] == kind].drop(columns="kind").to_numpy()
            rows[conditions == kind] = own[np.arange(count) % len(own)]
        return rows


def run(trains: int = 40, seed: int = 7) -> None:
    sizes = sizes_of(Settings())
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        save(workspace.inbox, card_files(seed, trains, FLEET_DAYS))
        railhouse(workspace, "build")
        with duckdb.connect(workspace.build / DATABASE_NAME, read_only=True) as build:
            relations = {name: build.sql(f"from intermediate.int_{table}") for name, table in TABLES.items()}
            source = FleetSource(Warehouse(build, **relations), "examples")
            rows = source.with_role("training")
            examples = cast(FleetExamples, source.sample(rows.filter(rows.label.notnull()), 10**6, False))
            split = honest_split(examples, 7, 0.3)
            prepared = detection_split(examples[split.train], examples[split.test], sizes)
    assert prepared
    real, truth, inputs = prepared
    is_fault = real.kinds != NORMAL
    print(f"{is_fault.sum():,} fault records of {real.rows.shape[1]} signals")
    samplers: dict[str, Sampler | None] = {"none": None, "SMOTE": Smote(0), "ours": ConditionalGAN(0, sizes.gan_epochs)}
    if find_spec("ctgan"):
        samplers["CTGAN"] = _Ctgan()
    # Loading libraries is not part of anyone's time.
    augmented(real, ConditionalGAN(0, epochs=1), 0)
    for name, sampler in samplers.items():
        started = time.perf_counter()
        rows, kinds, _ = augmented(real, sampler, round(sizes.ratio * (~is_fault).sum())) if sampler else real
        seconds = time.perf_counter() - started
        chances = XGBClassifier(n_estimators=300, max_depth=5).fit(rows, kinds != NORMAL).predict_proba(inputs)
        (result,) = score(name, "", [PR_AUC], truth, chances)
        print(f"{name}: {seconds:.1f} s; detection PR-AUC {result.value:.3f} ({result.low:.3f}-{result.high:.3f})")
