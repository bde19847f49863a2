"""The paper's conditional GAN (section 4.2), made to give only codes that exist and numbers within range."""

from typing import Self

import numpy as np
import torch
from scipy.stats import rankdata
from torch import Tensor, nn
from torch.func import functional_call
from torch.nn import functional

from railhouse.learning.task import Array
from railhouse.learning.training_loop import Rows, Schedule, best_device, on_one_core, seeded, train

NOISE, WIDTH = 64, 128
# A column with no more distinct values than this is drawn from them.
FEW_VALUES = 12
BATCH_ROWS, STEPS_AN_EPOCH = 128, 20


class _Layout:
    """Numbers as their quantile, from 0 to 1, and then codes one-hot."""

    def __init__(self, rows: Array, is_coded: Array) -> None:
        self.seen = [np.sort(column[~np.isnan(column)]) for column in rows.T]
        distinct = [np.unique(column) for column in rows.T]
        self.coded = {at: values for at, values in enumerate(distinct) if is_coded[at] or len(values) <= FEW_VALUES}
        self.numeric = [at for at in range(rows.shape[1]) if at not in self.coded]
        self.sizes = [len(values) for values in self.coded.values()]
        self.width = len(self.numeric) + sum(self.sizes)

    def encode(self, rows: Array) -> Array:
        ranks = [(rankdata(rows[:, at], nan_policy="omit") - 0.5) / len(self.seen[at]) for at in self.numeric]
        codes = [np.eye(len(values))[np.searchsorted(values, rows[:, at])] for at, values in self.coded.items()]
        return np.asarray(np.nan_to_num(np.column_stack([*ranks, *codes]), nan=0.5), np.float32)

    def decode(self, encoded: Array) -> Array:
        rows = np.empty((len(encoded), len(self.seen)), np.float32)
        for place, at in enumerate(self.numeric):
            seen = self.seen[at]
            values = np.interp(encoded[:, place], (np.arange(len(seen)) + 0.5) / len(seen), seen)
            rows[:, at] = values.round() if (seen == seen.round()).all() else values
        start = len(self.numeric)
        for at, values in self.coded.items():
            rows[:, at] = values[encoded[:, start : start + len(values)].argmax(axis=1)]
            start += len(values)
        return rows


def _layers(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, WIDTH),
        nn.LeakyReLU(0.2),
        nn.Linear(WIDTH, WIDTH),
        nn.LeakyReLU(0.2),
        nn.Linear(WIDTH, outputs),
    )


class _Networks(nn.Module):
    def __init__(self, layout: _Layout, conditions: int) -> None:
        super().__init__()
        self.numbers, self.conditions = len(layout.numeric), conditions
        self.generator, self.discriminator = (
            _layers(NOISE + conditions, layout.width),
            _layers(layout.width + conditions, 1),
        )
        # Each condition's own centre, and each number's own noise, give a fair start from few rows.
        self.centres = nn.Parameter(torch.zeros(conditions, layout.width))
        self.scatter = nn.Parameter(torch.full((conditions, self.numbers), 0.9))
        # Codes are padded to one size, so that all are drawn in one step.
        self.is_code: Tensor
        self.register_buffer(
            "is_code", torch.arange(max(layout.sizes, default=1)) < torch.tensor(layout.sizes)[:, None]
        )

    def generate(self, condition: Tensor) -> Tensor:
        noise = torch.randn(len(condition), NOISE, device=condition.device)
        logits = self.generator(torch.cat([noise, condition], dim=1)) + condition @ self.centres
        numbers = logits[:, : self.numbers]
        numbers = (numbers + (condition @ self.scatter) * torch.rand_like(numbers).logit(1e-4)).sigmoid()
        padded = logits.new_full((len(logits), *self.is_code.shape), -1e4)
        padded[:, self.is_code] = logits[:, self.numbers :]
        return torch.cat([numbers, functional.gumbel_softmax(padded, tau=0.5, hard=True)[:, self.is_code]], dim=1)

    def contest(self, real: Tensor, condition: Tensor) -> Tensor:
        """Both players' losses, each with gradients for its own weights alone."""
        fake = torch.cat([self.generate(condition), condition], dim=1)
        frozen = {name: weights.detach() for name, weights in self.discriminator.named_parameters()}
        judged_real, judged_fake = self.discriminator(
            torch.cat([torch.cat([real, condition], dim=1), fake.detach()])
        ).chunk(2)
        fooling = functional_call(self.discriminator, frozen, (fake,))
        return functional.softplus(torch.cat([-judged_real, judged_fake, -fooling], dim=1)).sum(dim=1).mean()


class ConditionalGAN:
    def __init__(self, seed: int, epochs: int = 30) -> None:
        self.seed, self.epochs = seed, epochs

    def fit(self, rows: Array, conditions: Array, is_coded: Array) -> Self:
        """`conditions` count from 0. As in the paper, a generator is chosen from those of each epoch."""
        self._layout, self._count = _Layout(rows, is_coded), int(conditions.max()) + 1
        real, condition = torch.tensor(self._layout.encode(rows), device=best_device()), self._one_hot(conditions)

        def loss_of(batch: Rows) -> Tensor:
            if self._networks.training:
                return self._networks.contest(real[batch], condition[batch])
            return _energy_distance(real[batch], self._networks.generate(condition[batch]))

        steps = np.resize(np.arange(len(rows)), max(len(rows), BATCH_ROWS * STEPS_AN_EPOCH))
        schedule = Schedule(self.epochs, self.epochs, BATCH_ROWS, learning_rate=2e-4, l2=1e-5, momentum=0.5)
        with seeded(self.seed), on_one_core():
            self._networks = _Networks(self._layout, self._count).to(best_device())
            means = (condition.T @ real + real.mean(dim=0)) / (condition.sum(dim=0)[:, None] + 1)
            numbers = self._networks.numbers
            self._networks.centres.data = torch.cat(
                [1.3 * means[:, :numbers].logit(1e-3), means[:, numbers:].log()], dim=1
            )
            train(self._networks, loss_of, steps, np.random.default_rng(self.seed).permutation(steps)[:1024], schedule)
        return self

    def sample(self, conditions: Array) -> Array:
        with seeded(self.seed), on_one_core(), torch.no_grad():
            return self._layout.decode(self._networks.generate(self._one_hot(conditions)).cpu().numpy())

    def _one_hot(self, conditions: Array) -> Tensor:
        return torch.eye(self._count, device=best_device())[torch.tensor(conditions, dtype=torch.int64)]


def _energy_distance(real: Tensor, fake: Tensor) -> Tensor:
    """A GAN's own loss does not say how good its generator is."""
    return 2 * torch.cdist(real, fake).mean() - torch.cdist(real, real).mean() - torch.cdist(fake, fake).mean()
