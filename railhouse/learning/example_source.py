"""A learned task's examples, from the warehouse."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import pyarrow as pa

from railhouse.learning.examples import Examples, Graph, columns_of
from railhouse.learning.warehouse import Warehouse

BATCH_ROWS = 150_000


class ExampleSource:
    """A table with `example_id` (in a seeded order), `unit`, `cut_off_date`, `role`, `label` and inputs."""

    def __init__(
        self,
        warehouse: Warehouse,
        name: str,
        graph_of: Callable[[Any, pa.Table], Graph] | None = None,
        examples_of: Callable[[Warehouse, pa.Table], Examples] = lambda _, rows: Examples(columns_of(rows)),
    ) -> None:
        self.warehouse, self._name, self._graph_of, self._examples_of = warehouse, name, graph_of, examples_of

    def with_role(self, role: str, only: Mapping[str, str] = {}) -> Any:
        table = self.warehouse.table(self._name)
        return table.filter(table.role == role, *(table[column] == value for column, value in only.items()))

    def load(self, expression: Any, with_graph: bool) -> tuple[Examples, pa.Table]:
        rows = self.warehouse.fetch(expression).sort_by("example_id")
        graph = self._graph_of(expression, rows) if with_graph and self._graph_of else None
        return replace(self._examples_of(self.warehouse, rows), graph=graph), rows

    def sample(self, expression: Any, most_rows: int, with_graph: bool) -> Examples:
        # Ids are spread evenly, so a threshold samples without sorting the whole rows.
        ids = self.warehouse.fetch(expression.select("example_id").order_by("example_id").limit(most_rows))[0]
        last = ids[-1].as_py() if len(ids) else 0
        return self.load(expression.filter(expression.example_id <= last), with_graph)[0]

    def batches(self, expression: Any, with_graph: bool) -> Iterator[tuple[Examples, pa.Table]]:
        count = -(-self.warehouse.count(expression) // BATCH_ROWS)
        for number in range(count):
            examples, table = self.load(expression.filter(expression.unit % count == number), with_graph)
            if len(examples):
                yield examples, table
