"""Rows to learn from or to score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Columns = Mapping[str, NDArray[Any]]


def columns_of(table: pa.Table) -> dict[str, NDArray[Any]]:
    """Null numbers become NaN. Text is left out: estimators never see names or keys."""
    return {name: table[name].to_numpy() for name in table.column_names if not pa.types.is_string(table[name].type)}


def matrix_of(columns: Columns, names: Sequence[str]) -> NDArray[np.float32]:
    return np.column_stack([np.asarray(columns[name], np.float32) for name in names])


def pair_keys(first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.int64]:
    """One number for each pair of counts or days, which sorts by the first and then the second."""
    return np.asarray((first.astype(np.int64) << 32) + second.astype(np.int64))


@dataclass(frozen=True)
class Graph:
    """Each example's sampled neighbours, as [examples, relations, places] blocks."""

    nodes: Columns
    # Rows of `nodes`, and -1 in an unused place.
    neighbours: NDArray[np.int32]
    weights: NDArray[np.float32]


@dataclass(frozen=True)
class Examples:
    """Besides its inputs, each has a `unit` (such as its passenger), a `cut_off_date` and, if known, a `label`."""

    columns: Columns
    graph: Graph | None = None

    def __len__(self) -> int:
        return len(self.units)

    def __getitem__(self, rows: NDArray[Any]) -> Self:
        graph = self.graph and replace(
            self.graph, neighbours=self.graph.neighbours[rows], weights=self.graph.weights[rows]
        )
        return replace(self, columns={name: values[rows] for name, values in self.columns.items()}, graph=graph)

    @property
    def units(self) -> NDArray[np.int64]:
        return self.columns["unit"]

    @property
    def cut_offs(self) -> NDArray[np.datetime64]:
        return self.columns["cut_off_date"]

    @property
    def labels(self) -> NDArray[Any]:
        return self.columns["label"]

    @property
    def weights(self) -> NDArray[np.float64]:
        """How many each stands for, where some kinds were sampled more thinly."""
        return self.columns.get("stands_for", np.ones(len(self)))

    def matrix(self, names: Sequence[str]) -> NDArray[np.float32]:
        return matrix_of(self.columns, names)

    def with_columns(self, columns: Columns) -> Self:
        return replace(self, columns={**self.columns, **columns})

    def folds(self, count: int) -> NDArray[np.int64]:
        """A fold for each example, which keeps each unit whole. Units are already in a seeded order."""
        return np.unique(self.units, return_inverse=True)[1] % count
