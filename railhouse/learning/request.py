"""What a command asks of a dbt run beyond a plain build. It travels in the environment."""

import json
import os
from dataclasses import asdict, dataclass, field
from typing import Literal

_VARIABLE = "RAILHOUSE_REQUEST"


@dataclass(frozen=True)
class Request:
    action: Literal["build", "train", "compare"] = "build"
    domain: str | None = None
    # Columns and the values that examples must have, such as one segment's cities.
    only: dict[str, str] = field(default_factory=dict)

    @classmethod
    def current(cls) -> "Request":
        return cls(**json.loads(os.environ.get(_VARIABLE, "{}")))

    def asks(self, action: str, domain: str) -> bool:
        return (self.action, self.domain) == (action, domain)

    def make_current(self) -> None:
        os.environ[_VARIABLE] = json.dumps(asdict(self))
