"""What one dbt run did, as its closing hook reports it."""

import json
from dataclasses import dataclass
from typing import Any

from railhouse.own_models import CUSTOM
from railhouse.storage import sql_name

_GOOD_STATUSES = ("success", "pass", "warn")


@dataclass(frozen=True)
class MartColumn:
    name: str
    data_type: str
    description: str


@dataclass(frozen=True)
class Mart:
    schema: str
    name: str
    description: str
    columns: list[MartColumn]

    @property
    def sql_name(self) -> str:
        return f"{sql_name(self.schema)}.{sql_name(self.name)}"


@dataclass(frozen=True)
class DbtRun:
    marts: list[Mart]
    # The relations in which learned tasks say what they issued, by domain.
    issues: list[tuple[str, str]]
    # Nodes are known by their folders and name. A domain's nodes are those in a folder of its name.
    models: set[tuple[str, ...]]
    succeeded: set[tuple[str, ...]]
    failed: set[tuple[str, ...]]

    @classmethod
    def parse(cls, report: str) -> "DbtRun":
        run = json.loads(report)
        marts = [
            Mart(
                model["schema"],
                model["name"],
                model["description"].strip(),
                [MartColumn(c["name"], c["data_type"], c["description"].strip()) for c in model["columns"]],
            )
            for model in run["models"]
            if model["columns"] is not None
        ]
        return cls(
            marts=marts,
            issues=[
                (model["fqn"][1], f"{model['schema']}.{model['fqn'][-1]}")
                for model in run["models"]
                if "training" in model["tags"] and model["schema"] != CUSTOM
            ],
            models={_place(model) for model in run["models"]},
            succeeded={_place(node) for node in run["results"] if node["status"] in _GOOD_STATUSES},
            failed={_place(node) for node in run["results"] if node["status"] not in _GOOD_STATUSES},
        )

    def has_failed(self, domain: str) -> bool:
        return any(domain in node[:-1] for node in self.failed)

    def has_built(self, domain: str) -> bool:
        return not self.has_failed(domain) and not any(domain in node[:-1] for node in self.models - self.succeeded)


def _place(node: dict[str, Any]) -> tuple[str, ...]:
    """Users' own folders may have any name, a domain's too."""
    package, *folders, name = node["fqn"]
    return (CUSTOM, name) if package == CUSTOM else (*folders, name)
