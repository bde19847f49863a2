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
    status: str
    seconds: float
    message: str

    @classmethod
    def in_line(cls, line: str) -> "NodeEvent | None":
        return cls(**json.loads(line.removeprefix(_MARK))) if line.startswith(_MARK + "{") else None


def tell_of(dbt_event: Any) -> None:
    if dbt_event.info.name == "NodeFinished" and WANTED_VARIABLE in os.environ:
        node, result = dbt_event.data.node_info, dbt_event.data.run_result
        event = NodeEvent(node.node_name, node.resource_type, result.status, result.execution_time, result.message)
        # In one write, since dbt may have several threads.
        print(f"{_MARK}{json.dumps(asdict(event))}\n", end="", flush=True)
