"""What the domain's dbt Python models call. Nothing heavy is imported until there is something to learn."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from railhouse.learning.registry import Issue, Registry
from railhouse.learning.request import Request
from railhouse.learning.warehouse import Warehouse, issue_row
from railhouse.settings import Settings, load_settings
from railhouse.workspace import Workspace

if TYPE_CHECKING:
    from railhouse.learning.service import Service

TASK = "fault"
SCORES = pa.schema(
    dict.fromkeys(["train_id", "fault_type", "reasons", "model_id"], pa.string())
    | dict.fromkeys(["probability", "train_probability"], pa.float64())
    | {"as_of_date": pa.date32(), "alert_priority": pa.int32()}
)
FINDINGS = pa.schema(
    dict.fromkeys(["method", "fault_type", "signal", "model_id"], pa.string())
    | dict.fromkeys(["importance", "distance"], pa.float64())
    | {f"{side}_p{at}": pa.float64() for side in ("real", "generated") for at in (25, 50, 75)}
    | {"real_records": pa.int64()}
)


def maintain(warehouse: Warehouse) -> pa.Table:
    """Train or compare if that is due or asked for, and say which model serves."""
    workspace, request, (plan,) = Workspace.find(), Request.current(), warehouse.rows("plan")
    if warehouse.is_empty("examples") and (plan["obstacle"] or not plan["first_trained_date"]):
        return issue_row(Issue.without_model(TASK, plan, "the logs show no fault to learn from"))
    settings = load_settings(workspace)
    service = _service(warehouse, workspace, settings)
    if request.asks("compare", "equipment"):
        from railhouse.equipment.comparing import compare

        compare(service, settings)
    return issue_row(
        replace(
            service.issue(request.asks("train", "equipment"), None),
            settled_date=plan["settled_date"] and str(plan["settled_date"]),
        )
    )


def score(warehouse: Warehouse) -> Any:
    workspace, (served,), (plan,) = Workspace.find(), warehouse.rows("served"), warehouse.rows("plan")
    days = {
        str(row["cut_off_date"])
        for row in warehouse.rows("cut_offs")
        if row["role"] == "scoring" and served["model_id"]
    }
    issued = [
        path
        for path in Registry(workspace).issued_days(TASK)
        if path.stem <= str(plan["as_of_date"] or "") and path.stem not in days
    ]
    new = []
    if days:
        from railhouse.equipment.scoring import scored

        settings = load_settings(workspace)
        new = scored(_service(warehouse, workspace, settings), settings, issued)
    return warehouse.through_file(
        iter([table.select(SCORES.names) for table in new]), SCORES, workspace.scores(TASK), issued
    )


def findings(warehouse: Warehouse) -> pa.Table:
    (served,) = warehouse.rows("served")
    found = Registry(Workspace.find()).run(served["model_id"]).findings if served["model_id"] else {}
    rows = [row | {"method": method, "model_id": served["model_id"]} for method, rows in found.items() for row in rows]
    return pa.Table.from_pylist(rows, FINDINGS)


def _service(warehouse: Warehouse, workspace: Workspace, settings: Settings) -> "Service":
    from railhouse.equipment.service import FleetService, FleetSource
    from railhouse.equipment.tasks import fault_task
    from railhouse.learning.training import Circumstances

    (plan,) = warehouse.rows("plan")
    return FleetService(
        task=fault_task(settings),
        source=FleetSource(warehouse, "examples"),
        registry=Registry(workspace),
        given=Circumstances.of(settings, settings.equipment, TASK, plan),
        most_rows=settings.learning.most_examples,
        keys=["train_id", "fault_type", "cut_off_date"],
    )
