"""What the serving model's run found out about each signal."""

import pyarrow as pa

from railhouse.learning.registry import Registry
from railhouse.learning.warehouse import Warehouse
from railhouse.workspace import Workspace

FINDINGS = pa.schema(
    dict.fromkeys(["method", "fault_type", "signal", "model_id"], pa.string())
    | dict.fromkeys(["importance", "distance"], pa.float64())
    | {f"{side}_p{at}": pa.float64() for side in ("real", "generated") for at in (25, 50, 75)}
    | {"real_records": pa.int64()}
)


def findings(warehouse: Warehouse) -> pa.Table:
    model_id = warehouse.row("served")["model_id"]
    found = Registry(Workspace.find()).run(model_id).findings if model_id else {}
    rows = [row | {"method": method, "model_id": model_id} for method, rows in found.items() for row in rows]
    return pa.Table.from_pylist(rows, FINDINGS)
