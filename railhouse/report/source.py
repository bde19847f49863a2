"""The published warehouse, as pages read it."""

import re
from typing import Any

import duckdb

from railhouse.publishing.summary import period_table

Rows = dict[str, list[Any]]
NONE_YET = "No model has been trained yet."


class Source:
    def __init__(self, warehouse: duckdb.DuckDBPyConnection) -> None:
        self.warehouse = warehouse

    def records(self, query: str, **parameters: object) -> list[dict[str, Any]]:
        result = self.warehouse.execute(query, {name: parameters[name] for name in re.findall(r"\$(\w+)", query)})
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def columns(self, query: str, **parameters: object) -> Rows:
        """Empty, if there is no row."""
        records = self.records(query, **parameters)
        return {name: [record[name] for record in records] for name in (records[0] if records else ())}

    def value(self, query: str) -> Any:
        return next((row[0] for row in self.warehouse.execute(query).fetchall()), None)

    def has(self, rows: str) -> bool:
        return bool(self.value(f"select 1 from {rows} limit 1"))

    def has_records(self, domain: str) -> bool:
        return bool(self.value(f"select records_used from {period_table(domain)}"))

    def lack_of_model(self, task: str) -> str | None:
        for status in self.records("from ops.fct_model_status where task = $task", task=task):
            return None if status["model_id"] else str(status["note"])
        return NONE_YET


def split(rows: Rows, column: str) -> dict[Any, Rows]:
    parts: dict[Any, Rows] = {}
    for index, key in enumerate(rows.get(column, [])):
        part = parts.setdefault(key, {name: [] for name in rows})
        for name, values in rows.items():
            part[name].append(values[index])
    return parts
