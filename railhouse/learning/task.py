"""What a domain declares for each thing that it learns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from railhouse.learning.examples import Examples

Array = NDArray[Any]


class Estimator(Protocol):
    """In scikit-learn's manner. Learned state is arrays or estimators, in attributes that end in an underscore.

    `fit` returns the estimator itself, and may run beside other methods' on the same examples, so it changes none.
    One with a `findings()` method has its rows kept with the run.
    """

    def fit(self, examples: Any, labels: Array) -> Self: ...

    def forecast(self, examples: Any) -> Array: ...


@dataclass(frozen=True)
class Metric:
    name: str
    # Of labels, forecasts and a weight for each example.
    compute: Callable[[Array, Array, NDArray[np.float64]], float]
    is_loss: bool = False
    # What `compute` gets in place of the forecasts, for work that need not be repeated for each resample.
    prepare: Callable[[Any, Array], Array] = lambda _, forecasts: forecasts

    def of(self, examples: Examples, forecasts: Array) -> float:
        return self.compute(examples.labels, self.prepare(examples, forecasts), examples.weights)

    def is_worse(self, value: float, other: float) -> bool:
        return value > other if self.is_loss else value < other


@dataclass(frozen=True)
class Split:
    protocol: str
    train: NDArray[np.bool_]
    test: NDArray[np.bool_]


@dataclass(frozen=True)
class Method:
    # Takes a seed. Heavy libraries are imported inside.
    make: Callable[[int], Estimator]
    needs_graph: bool = False


@dataclass(frozen=True)
class Task:
    name: str
    # How long after a cut-off its label is known.
    horizon_days: int
    # The trivial rule, the paper's method and ours. The first wins a tie.
    rungs: Mapping[str, Method]
    # The first chooses the winner.
    metrics: Sequence[Metric]
    # Inputs whose drift is watched. Those that grow with time by themselves are not among them.
    watched: Sequence[str]
    # What `railhouse compare` runs beside the rungs.
    roster: Mapping[str, Method] = field(default_factory=dict)
    # Why these examples cannot be learned from, if so.
    objection: Callable[[Examples], str | None] = lambda _: None
    # The share of the cut-offs to test on, where outcomes are too rare for the newest alone.
    test_share: float = 0
    # In place of a split by time, such as one along the line.
    own_split: Callable[[Examples], Split] | None = None

    @property
    def methods(self) -> dict[str, Method]:
        return {**self.rungs, **self.roster}
