"""The paper's networks, and the mean. Each learns from true earlier outputs, and in service has only its own."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.bounds import COVERAGE
from railhouse.safety.estimator import Waveform
from railhouse.safety.inputs import AHEAD, HISTORY, Window
from railhouse.safety.lessons import Lessons
from railhouse.safety.series import lagged

BATCH_ROWS, LEARNING_RATE, DROPOUT = 256, 1e-3, 0.2
LSTM_WIDTH = 20


class Mean:
    """Also the frame of the networks, which have `lags` of their outputs as inputs."""

    lags = 0

    def fit(self, lessons: Lessons) -> Array:
        self.learn(lessons)
        values = self._run_free(lessons.window, np.zeros((HISTORY, lessons.labels.shape[1])))
        self.margins_ = np.nanquantile(np.abs(lessons.labels[HISTORY:] - values), COVERAGE, axis=0)
        return values

    def estimate(self, window: Window, earlier: Array, earlier_discord: Array) -> Waveform:
        values = self._run_free(window, np.nan_to_num(earlier))
        margins, nothing = np.broadcast_to(self.margins_, values.shape), np.zeros(len(values))
        return Waveform(values, margins, nothing > 0, window.is_surveyed[HISTORY:] & self.sees, nothing)

    def instant(self, accelerations: Array) -> tuple[Array, Array]:
        values = np.zeros((len(accelerations), len(self.margins_)))
        return values, values + self.margins_

    @property
    def sees(self) -> bool:
        return False

    def learn(self, lessons: Lessons) -> None:
        pass

    def outputs(self, now: Array, before: Array) -> Array:
        """From each row's inputs, and its earlier outputs as [rows, lags, measures], the latest first."""
        return np.zeros((len(now), before.shape[2]))

    def with_true_lags(self, lessons: Lessons) -> Array:
        """What no train in service could get."""
        return self.outputs(_now(lessons.window), self._true_lags(lessons))

    def _true_lags(self, lessons: Lessons) -> Array:
        rows = lessons.window.rows
        before = lagged(np.nan_to_num(lessons.labels), np.arange(1, self.lags + 1), rows)
        return before.reshape(len(rows), self.lags, lessons.labels.shape[1]).astype(np.float32)

    def _run_free(self, window: Window, earlier: Array) -> Array:
        now = _now(window)
        if not self.lags:
            return self.outputs(now, np.zeros((len(now), 0, earlier.shape[1])))
        values = np.vstack([earlier, np.zeros((len(now), earlier.shape[1]))])
        for row in np.flatnonzero(~np.isnan(window.accelerations[HISTORY:]).all(axis=1)):
            before = values[HISTORY + row - self.lags : HISTORY + row][None, ::-1]
            values[HISTORY + row] = self.outputs(now[row : row + 1], before)[0]
        return values[HISTORY:]


class Persistence(Mean):
    lags = 1

    def outputs(self, now: Array, before: Array) -> Array:
        return before[:, 0]


class _Network(Mean):
    """`forward` serves torch to learn and numpy to estimate."""

    def __init__(self, lags: int, steps: int, seed: int) -> None:
        self.lags, self.steps, self.seed = lags, steps, seed
        self.weights_: dict[str, Array] = {}

    def shapes(self, inputs: int, measures: int) -> list[tuple[int, int]]:
        raise NotImplementedError

    def forward(self, weights: Mapping[str, Any], now: Any, before: Any, library: Any, kept: Any = 1) -> Any:
        raise NotImplementedError

    def outputs(self, now: Array, before: Array) -> Array:
        return np.asarray(self.forward(self.weights_, now, before, np))

    def learn(self, lessons: Lessons) -> None:
        import torch

        from railhouse.learning.training_loop import best_device, descend, on_one_core

        rng, rows = np.random.default_rng(self.seed), np.flatnonzero(lessons.is_measured[HISTORY:])

        def tensor(array: Array) -> torch.Tensor:
            return torch.tensor(array, dtype=torch.float32, device=best_device())

        now, before, labels = map(tensor, (_now(lessons.window), self._true_lags(lessons), lessons.labels[HISTORY:]))
        weights, shapes = {}, self.shapes(now.shape[1], labels.shape[1])
        for layer, (inputs, outputs) in enumerate(shapes):
            weights[f"weights_{layer}"] = tensor(rng.normal(0, inputs**-0.5, (inputs, outputs))).requires_grad_()
            weights[f"bias_{layer}"] = tensor(np.full(outputs, 0.1)).requires_grad_()

        def loss_of() -> torch.Tensor:
            batch = tensor(rows[rng.integers(len(rows), size=BATCH_ROWS)]).long()
            kept = tensor((rng.random((BATCH_ROWS, shapes[0][1]), np.float32) > DROPOUT) / (1 - DROPOUT))
            wanted = labels[batch]
            errors = self.forward(weights, now[batch], before[batch], torch, kept) - wanted.nan_to_num()
            return torch.mean((errors * wanted.isfinite()) ** 2)

        steps = int(min(1, len(rows) / 50_000 + 0.02) * self.steps)
        with on_one_core():
            descend(weights.values(), loss_of, steps, LEARNING_RATE, is_steady=True)
        self.weights_ = {name: each.detach().cpu().numpy() for name, each in weights.items()}


class Dense(_Network):
    """The paper's DNN without lags, and its hybrid network with them."""

    @property
    def sees(self) -> bool:
        return True

    def shapes(self, inputs: int, measures: int) -> list[tuple[int, int]]:
        first = 50 if self.lags else 40
        return [(inputs + self.lags * measures, first), (first, 30), (30, 15), (15, 5), (5, measures)]

    def forward(self, weights: Mapping[str, Any], now: Any, before: Any, library: Any, kept: Any = 1) -> Any:
        state = library.hstack([now, before.reshape(len(now), before.shape[1] * before.shape[2])])
        for layer in range(4):
            state = _layer(weights, layer, state).clip(min=0) * (1 if layer else kept)
        return _layer(weights, 4, state)


class Lstm(_Network):
    """As in the paper, it sees nothing but its earlier outputs."""

    def shapes(self, inputs: int, measures: int) -> list[tuple[int, int]]:
        return [(measures + LSTM_WIDTH, 4 * LSTM_WIDTH), (LSTM_WIDTH, measures)]

    def forward(self, weights: Mapping[str, Any], now: Any, before: Any, library: Any, kept: Any = 1) -> Any:
        state = cell = 0 * (before[:, 0] @ weights["weights_1"].T)
        for lag in reversed(range(self.lags)):
            sums = _layer(weights, 0, library.hstack([before[:, lag], state])).reshape(len(now), 4, LSTM_WIDTH)
            gates = (1 + library.tanh(sums[:, 1:] / 2)) / 2
            cell = gates[:, 0] * cell + gates[:, 1] * library.tanh(sums[:, 0])
            state = gates[:, 2] * library.tanh(cell)
        return _layer(weights, 1, state)


def _layer(weights: Mapping[str, Any], layer: int, state: Any) -> Any:
    return state @ weights[f"weights_{layer}"] + weights[f"bias_{layer}"]


def _now(window: Window) -> Array:
    under = slice(HISTORY - AHEAD, -AHEAD)
    geometry = window.geometry[under] * window.is_surveyed[under, None]
    return np.hstack([np.nan_to_num(window.accelerations[HISTORY:]), geometry])
