"""The loops that train every torch model: by epochs with early stopping, or for a number of steps."""

import copy
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from railhouse.progress import progress_bar

Rows = NDArray[np.int64]

_SEED_LOCK = threading.RLock()
_USUAL_THREADS = torch.get_num_threads()


@dataclass(frozen=True)
class Schedule:
    epochs: int = 30
    patience: int = 3
    batch_size: int = 512
    learning_rate: float = 3e-3
    l2: float = 1e-5
    momentum: float = 0.9


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """torch has one generator for the process, and dbt runs models on threads, so they take turns."""
    with _SEED_LOCK, torch.random.fork_rng():
        torch.manual_seed(seed)
        yield


@contextmanager
def on_one_core() -> Iterator[None]:
    """For small networks, whose operations are over before a second thread has woken. Other work gets the cores."""
    # A thread's first call takes up the count that any thread set last, so that must not come after ours.
    torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(_USUAL_THREADS)


def batches(rows: Rows, size: int) -> list[Rows]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def train(
    network: torch.nn.Module,
    loss_of: Callable[[Rows], torch.Tensor],
    train_rows: Rows,
    validation_rows: Rows,
    schedule: Schedule,
) -> int:
    """Leaves the network at its best epoch on the validation rows, and returns that epoch. Call it in `seeded`."""
    optimiser = torch.optim.Adam(
        network.parameters(), schedule.learning_rate, (schedule.momentum, 0.999), weight_decay=schedule.l2, foreach=True
    )
    best_loss, best_epoch, best_state = np.inf, 0, copy.deepcopy(network.state_dict())
    with progress_bar("Training", schedule.epochs) as progress:
        for epoch in range(1, schedule.epochs + 1):
            network.train()
            for rows in batches(train_rows[torch.randperm(len(train_rows)).numpy()], schedule.batch_size):
                optimiser.zero_grad()
                torch.autograd.backward(loss_of(rows))
                optimiser.step()
            network.eval()
            with torch.no_grad():
                loss = sum(
                    float(loss_of(rows)) * len(rows) for rows in batches(validation_rows, 8 * schedule.batch_size)
                )
            progress.advance()
            if loss < best_loss:
                best_loss, best_epoch, best_state = loss, epoch, copy.deepcopy(network.state_dict())
            elif epoch - best_epoch >= schedule.patience:
                break
    network.load_state_dict(best_state)
    return best_epoch


def descend(
    parameters: Iterable[torch.Tensor],
    loss_of: Callable[[], torch.Tensor],
    steps: int,
    learning_rate: float,
    decay: float = 0,
    is_steady: bool = False,
) -> None:
    """AdamW, with a rate that rises and then falls away unless it is steady. `loss_of` draws its own batch."""
    optimiser = torch.optim.AdamW(parameters, learning_rate, weight_decay=decay, fused=True)
    rates = None if is_steady else torch.optim.lr_scheduler.OneCycleLR(optimiser, learning_rate, steps, pct_start=0.1)
    with progress_bar("Training", steps) as progress:
        for _ in range(steps):
            optimiser.zero_grad()
            torch.autograd.backward(loss_of())
            optimiser.step()
            if rates:
                rates.step()
            progress.advance()


def weights_of(network: torch.nn.Module) -> dict[str, NDArray[Any]]:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def load_weights(network: torch.nn.Module, weights: dict[str, NDArray[Any]]) -> None:
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
