"""The paper's two feature extractors. Each returns an encoder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss, one_hot

from railhouse.driving.sizes import Sizes
from railhouse.learning.training_loop import descend

BATCH_ROWS, DROPOUT, LEAK = 256, 0.2, 0.2


@dataclass(frozen=True)
class Data:
    rows: Tensor
    sizes: Sizes
    # A fit's own, so that several can run side by side and still repeat themselves.
    luck: torch.Generator

    def batch_rows(self) -> Tensor:
        return torch.randperm(len(self.rows), generator=self.luck)[:BATCH_ROWS]

    def batch(self) -> Tensor:
        return self.rows[self.batch_rows()]

    def normal_like(self, rows: Tensor) -> Tensor:
        return torch.randn(rows.shape, generator=self.luck).to(rows.device)

    def dropout(self, rows: Tensor) -> Tensor:
        kept = torch.empty(rows.shape).bernoulli_(1 - DROPOUT, generator=self.luck)
        return rows * kept.div_(1 - DROPOUT).to(rows.device)

    def layers(self, widths: Sequence[int], leak: float = LEAK) -> nn.Sequential:
        """The last is linear."""
        parts = [part for pair in pairwise(widths) for part in (self._drawn(*pair), nn.LeakyReLU(leak))]
        return nn.Sequential(*parts[:-1]).to(self.rows.device)

    def _drawn(self, inputs: int, outputs: int) -> nn.Linear:
        """As torch starts a layer."""
        weight, bias = (
            torch.empty(shape).uniform_(-(inputs**-0.5), inputs**-0.5, generator=self.luck)
            for shape in ((outputs, inputs), (outputs,))
        )
        return linear(weight, bias)


def linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], len(weight), device="meta")
    layer.weight, layer.bias = nn.Parameter(weight.detach()), nn.Parameter(bias.detach())
    return layer


def step(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    torch.autograd.backward(loss, inputs=[each for group in optimiser.param_groups for each in group["params"]])
    optimiser.step()


def adam(rate: float, *networks: nn.Module) -> torch.optim.Optimizer:
    return torch.optim.Adam(nn.ModuleList(networks).parameters(), rate, (0.5, 0.999), fused=True)


def stacked(data: Data, _: int) -> nn.Sequential:
    """Denoising autoencoders, layer by layer, and then all of them together."""
    widths = [data.rows.shape[1], *data.sizes.stacked, data.sizes.code]
    encoder, decoder = data.layers(widths, 0), data.layers(widths[::-1], 0)
    for depth in range(0, len(encoder), 2):
        inward, outward = encoder[depth : depth + 2], decoder[len(decoder) - 1 - depth : len(decoder) + 1 - depth]
        with torch.no_grad():
            inputs = replace(data, rows=encoder[:depth](data.rows))
        _reconstruct(inputs, nn.Sequential(inward, outward), data.sizes.learning_steps // len(widths), is_noisy=True)
    _reconstruct(data, nn.Sequential(encoder, decoder), data.sizes.learning_steps, is_noisy=False)
    return encoder


def adversarial(data: Data, classes: int) -> nn.Sequential:
    """Critics push the code towards a Gaussian, and any class outputs, which come after it, towards one-hot."""
    code, widths = data.sizes.code, [data.rows.shape[1], *data.sizes.adversarial, data.sizes.code + classes]
    encoder, decoder = data.layers(widths), data.layers(widths[::-1])
    critics = [data.layers([width, *data.sizes.adversarial, 1]) for width in (code, classes) if width]
    rate = data.sizes.learning_rate
    rebuilding, judging, fooling = adam(rate, encoder, decoder), adam(rate / 2, *critics), adam(rate / 4, encoder)

    def encoded(rows: Tensor) -> list[Tensor]:
        outputs = encoder(data.dropout(rows))
        return [outputs[:, :code], outputs[:, code:].softmax(dim=1)]

    def verdict(parts: Sequence[Tensor], wanted: float) -> Tensor:
        scores = torch.cat([critic(part) for critic, part in zip(critics, parts, strict=False)])
        return binary_cross_entropy_with_logits(scores, torch.full_like(scores, wanted))

    for _ in range(data.sizes.learning_steps):
        rows = data.batch()
        step(rebuilding, mse_loss(decoder(torch.cat(encoded(rows), dim=1)), rows))
        made, drawn = encoded(rows), torch.randint(max(classes, 1), (len(rows),), generator=data.luck).to(rows.device)
        priors = [data.normal_like(made[0]), one_hot(drawn, max(classes, 1)).float()]
        step(judging, verdict(priors, 1) + verdict([part.detach() for part in made], 0))
        step(fooling, verdict(made, 1))
    return encoder


def _reconstruct(data: Data, network: nn.Module, steps: int, is_noisy: bool) -> None:
    def loss_of() -> Tensor:
        rows = data.batch()
        return mse_loss(network(data.dropout(rows) if is_noisy else rows), rows)

    descend(network.parameters(), loss_of, steps, 2 * data.sizes.learning_rate)
