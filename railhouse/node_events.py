"""How a build tells the flow that started it about each dbt model and test: as marked lines of its output."""

import json
import os
from dataclasses import asdict, dataclass
from typing import Any

WANTED_VARIABLE = "RAILHOUSE_NODE_EVENTS"
_MARK = "dbt node: "


@dataclass(frozen=True)
class NodeEvent:
    name: str
    kind: str
    # Empty until it has ended.
    status: str = ""
    seconds: float = 0
    message: str = ""

    @classmethod
    def in_line(cls, line: str) -> "NodeEvent | None":
        return cls(**json.loads(line.removeprefix(_MARK))) if line.startswith(_MARK + "{") else None


def tell_of(dbt_event: Any) -> None:
    if dbt_event.info.name in ("NodeStart", "NodeFinished") and WANTED_VARIABLE in os.environ:
        node, result = dbt_event.data.node_info, getattr(dbt_event.data, "run_result", None)
        ending = (result.status, result.execution_time, result.message) if result else ()
        print(_MARK + json.dumps(asdict(NodeEvent(node.node_name, node.resource_type, *ending))), flush=True)
