"""Causal convolutions with a member for each fold. One forward pass serves torch to learn and numpy to estimate."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from railhouse.learning.task import Array
from railhouse.safety.lessons import FOLDS

DILATIONS = (1, 2, 4, 8, 16, 1, 2)
REACH = sum(DILATIONS)
_PIECES, _PIECE_ROWS = 8, 160


def _rectified(values: Any) -> Any:
    if not isinstance(values, np.ndarray):
        return values.relu_()
    # numpy's maximum is several times slower against a scalar than against an array.
    return np.maximum(values, np.zeros(values.shape[1:], values.dtype), out=values)


def _plus_product(start: Any, rows: Any, weights: Any) -> Any:
    if not isinstance(rows, np.ndarray):
        return start.baddbmm(rows, weights)
    product = rows @ weights
    product += start
    return product


def forward(weights: Mapping[str, Any], inputs: Any) -> Any:
    """From [members, rows, inputs] to [members, rows - REACH, measures]."""
    state = _plus_product(weights["in_bias"], inputs, weights["in"])
    for layer, dilation in enumerate(DILATIONS):
        now, then = state[:, dilation:], state[:, :-dilation]
        hidden = _plus_product(weights[f"bias_{layer}"], now, weights[f"now_{layer}"])
        hidden = _plus_product(hidden, then, weights[f"then_{layer}"])
        state = _plus_product(now, _rectified(hidden), weights[f"mix_{layer}"])
    return _plus_product(weights["out_bias"], state, weights["out"])


def trained(inputs_of: Callable[[Array], Array], targets: Array, width: int, steps: int, seed: int) -> dict[str, Array]:
    """`inputs_of` takes each member's rows. `targets` are [members, rows, measures], and NaN is not to be learned."""
    import torch

    from railhouse.learning.training_loop import best_device, descend, on_one_core

    rng, device, members = np.random.default_rng(seed), best_device(), np.arange(FOLDS)[:, None]
    shapes = {"in": (inputs_of(0 * members).shape[2], width), "out": (width, targets.shape[2])}
    shapes |= {f"{part}_{layer}": (width, width) for part in ("now", "then", "mix") for layer in range(len(DILATIONS))}
    start = {name: rng.uniform(-1, 1, (FOLDS, *shape)) / np.sqrt(1.5 * shape[0]) for name, shape in shapes.items()}
    start["out"] /= 10
    start |= {f"bias_{layer}": np.zeros((FOLDS, 1, width)) for layer in range(len(DILATIONS))}
    start |= {f"{name}_bias": np.zeros((FOLDS, 1, shapes[name][1])) for name in ("in", "out")}
    weights = {name: torch.tensor(array, dtype=torch.float32, device=device) for name, array in start.items()}
    middles = [np.flatnonzero(np.isfinite(own).any(axis=1)) for own in targets]
    middles = [own if len(own) else np.zeros(1, np.int64) for own in middles]
    offsets = np.arange(_PIECE_ROWS + REACH) - REACH - _PIECE_ROWS // 2
    is_whole = np.tile(np.arange(len(offsets)) >= REACH, _PIECES)

    def loss_of() -> torch.Tensor:
        # The pieces are laid end to end, and the rows that reach into the piece before are left out.
        rows = np.array([rng.choice(own, (_PIECES, 1)) + offsets for own in middles]).reshape(FOLDS, -1)
        is_usable = is_whole & (rows < targets.shape[1])
        rows = rows.clip(0, targets.shape[1] - 1)
        wanted = torch.tensor(np.where(is_usable[..., None], targets[members, rows], np.nan)[:, REACH:], device=device)
        got = forward(weights, torch.tensor(inputs_of(rows), device=device))
        errors = torch.nn.functional.huber_loss(got, wanted.nan_to_num(), reduction="none", delta=0.5)
        return (errors * wanted.isfinite()).mean()

    # A few runs over one track are soon learned by heart, hence the strong decay.
    with on_one_core():
        descend([each.requires_grad_() for each in weights.values()], loss_of, steps, 5e-3, decay=min(1, 800 / steps))
    return {name: each.detach().cpu().numpy() for name, each in weights.items()}
