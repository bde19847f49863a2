"""Risks for the days that have none yet, and each of those days' alerts."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from railhouse.equipment.alerts import Depot, TrainDays
from railhouse.equipment.service import FaultService
from railhouse.equipment.tasks import depot_of
from railhouse.learning.model import Model

SCORES = pa.schema(
    dict.fromkeys(["train_id", "fault_type", "reasons", "model_id"], pa.string())
    | dict.fromkeys(["probability", "train_probability"], pa.float64())
    | {"as_of_date": pa.date32(), "alert_priority": pa.int32()}
)
_ALERTING = ["train_id", "as_of_date", "probability", "days_since_any_fault", "alert_priority"]


def score(service: FaultService) -> Any:
    warehouse, as_of = service.warehouse, str(service.plan["as_of_date"] or "")
    cut_offs = warehouse.rows("cut_offs") if warehouse.row("served")["model_id"] else []
    days = {str(row["cut_off_date"]) for row in cut_offs if row["role"] == "scoring"}
    issued = [
        path for path in service.registry.issued_days(service.name) if path.stem <= as_of and path.stem not in days
    ]
    return warehouse.issued(service.name, _scored(service, issued) if days else [], SCORES, issued)


def _scored(service: FaultService, issued: Sequence[Path]) -> list[pa.Table]:
    if not (batches := list(_risks(service))):
        return []
    risks = pa.concat_tables(batches).sort_by([("train_id", "ascending"), ("fault_type", "ascending")])
    depot, standing = depot_of(service.settings), []
    since = str(np.datetime64(pc.min(risks["as_of_date"]).as_py()) - depot.standing_days)
    if recent := [path for path in issued if path.stem > since]:
        earlier = service.warehouse.parquet(*recent)
        alerts = earlier.filter(earlier.alert_priority > 0)
        standing.append(
            service.warehouse.fetch(alerts.select("train_id", "as_of_date", "probability", "alert_priority"))
        )
    return [_with_alerts(risks, standing, depot).select(SCORES.names)]


def _risks(service: FaultService) -> Iterator[pa.Table]:
    """Each day is scored by the model that was the champion on it, which has seen nothing later."""
    task, given, wanted = service.task, service.given, service.source.with_role("scoring")
    days = sorted(service.warehouse.fetch(wanted.select("cut_off_date").distinct())["cut_off_date"].to_pylist())
    for run, group in groupby(
        days, partial(service.registry.champion, task.name, given.definition, given.chosen_method)
    ):
        assert run is not None
        estimator = Model.of(service.registry, run).estimator(task)
        for examples, rows in service.source.batches(wanted.filter(wanted.cut_off_date.isin(list(group))), False):
            yield pa.table(
                {
                    "train_id": rows["train_id"],
                    "fault_type": rows["fault_type"],
                    "as_of_date": rows["cut_off_date"],
                    "days_since_any_fault": rows["days_since_any_fault"],
                    "probability": estimator.forecast(examples)[:, 1].astype(np.float64),
                    "reasons": pa.array(cast(Any, estimator).reasons(examples), pa.string()),
                    "model_id": pa.repeat(run.model_id, len(rows)),
                }
            )


def _with_alerts(risks: pa.Table, standing: list[pa.Table], depot: Depot) -> pa.Table:
    """An alert is marked on its train's likeliest fault type."""
    unlisted = risks.append_column("alert_priority", pa.repeat(pa.scalar(-1, pa.int32()), len(risks)))
    both = pa.concat_tables([unlisted.select(_ALERTING), *standing], promote_options="default")
    trains = pc.rank(both["train_id"], tiebreaker="dense").to_numpy()
    days = TrainDays.of(trains, both["as_of_date"].to_numpy(), both["probability"].to_numpy())
    since_fault, issued = (both[name].to_numpy()[days.likeliest] for name in ("days_since_any_fault", "alert_priority"))
    priority = np.zeros(len(both), np.int32)
    priority[days.likeliest] = depot.priorities(days, since_fault, issued)
    own = priority[: len(risks)]
    risks = risks.append_column("alert_priority", pa.array(own, mask=own == 0))
    return risks.append_column("train_probability", pa.array(days.probability[days.of_example][: len(risks)]))
