"""Fault risks on public device telemetry, beside two plain baselines on the same days."""

import os
import tempfile
from pathlib import Path

import duckdb
import numpy as np
from xgboost import XGBClassifier

from benchmarks.measuring import railhouse
from railhouse.learning.backtest import score
from railhouse.learning.examples import Examples, columns_of
from railhouse.learning.metrics import AUC, PR_AUC
from railhouse.publishing.reading import open_published
from railhouse.simulation.exports import save
from railhouse.storage import sql_text
from railhouse.workspace import Workspace

SETTINGS = """
feeds:
  equipment_logs:
    columns: {train_id: device, recorded_at: date, fault_type: failure}
    values: {fault_type: {1: failure}}
"""
ATTRIBUTES = [f"attribute{number}" for number in (1, 2, 3, 4, 5, 6, 7, 9)]
# Without failure days, or the last week of a device that stops reporting.
DAYS = """
    select *, dense_rank() over (order by device) as unit, coalesce(failed_on - date <= 7, false)::int as label
    from (
        select *, min(date) filter (failure = 1) over own as failed_on, max(date) over own as last_on
        from {} window own as (partition by device)
    )
    where failure = 0 and (label = 1 or last_on - date >= 7)
"""


def run() -> None:
    """Trained as of 31 March, and then scored day by day to 24 May without retraining."""
    path = Path(os.environ.get("RAILHOUSE_PUBLIC_DATA", "")) / "device_failure/device_failure.csv.gz"
    if not path.exists():
        print(f"Skipped: RAILHOUSE_PUBLIC_DATA does not name a folder with {path.parent.name}/{path.name}")
        return
    days = DAYS.format(sql_text(path))
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        save(workspace.inbox / "equipment_logs", [(path.name, path.read_bytes())])
        for as_of in ("2015-03-31", "2015-05-24"):
            workspace.settings_file.write_text(f"as_of: {as_of}{SETTINGS}")
            railhouse(workspace, "build")
        with open_published(workspace) as warehouse:
            print("Serving:", *warehouse.sql("select method from ops.fct_model_runs").fetchall()[0])
            joined = "join equipment.fct_fault_risks on (device, date) = (train_id, as_of_date)"
            later = warehouse.sql(f"from ({days}) {joined} where date >= '2015-04-01' order by device, date")
            test = Examples(columns_of(later.to_arrow_table()))
    past = Examples(
        columns_of(duckdb.sql(f"from ({days}) where date < '2015-03-25' order by device, date").to_arrow_table())
    )
    trees = XGBClassifier(max_depth=5, n_estimators=500, learning_rate=0.05).fit(past.matrix(ATTRIBUTES), past.labels)
    chances = {
        "attributes_above_zero": (test.matrix(["attribute2", "attribute4", "attribute7"]) > 0).mean(axis=1),
        "xgboost_on_the_day": trees.predict_proba(test.matrix(ATTRIBUTES))[:, 1],
        "railhouse": test.columns["probability"],
    }
    print(f"{len(test):,} device-days; chance PR-AUC {test.labels.mean():.3f}")
    for method, chance in chances.items():
        for each in score(method, "forward", [PR_AUC, AUC], test, np.column_stack([1 - chance, chance])):
            print(f"{method}: {each.metric} {each.value:.3f} ({each.low:.3f}-{each.high:.3f})")
