"""The paper's two feature extractors. Each returns an encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, mse_loss, one_hot

from railhouse.driving.sizes import Sizes
from railhouse.learning.training_loop import descend

BATCH_ROWS, DROPOUT, LEAK = 256, 0.2, 0.2


@dataclass(frozen=True)
class Data:
    rows: Tensor
    sizes: Sizes

    def batch(self) -> Tensor:
        return self.rows[torch.randperm(len(self.rows))[:BATCH_ROWS]]

    def layers(self, widths: Sequence[int], leak: float = LEAK) -> nn.Sequential:
        """The last is linear."""
        parts = [part for pair in pairwise(widths) for part in (nn.Linear(*pair), nn.LeakyReLU(leak))]
        return nn.Sequential(*parts[:-1]).to(self.rows.device)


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
            inputs = Data(encoder[:depth](data.rows), data.sizes)
        _reconstruct(inputs, nn.Sequential(inward, outward), data.sizes.learning_steps // len(widths), DROPOUT)
    _reconstruct(data, nn.Sequential(encoder, decoder), data.sizes.learning_steps, 0)
    return encoder


def adversarial(data: Data, classes: int) -> nn.Sequential:
    """Critics push the code towards a Gaussian, and any class outputs, which come after it, towards one-hot."""
    code, widths = data.sizes.code, [data.rows.shape[1], *data.sizes.adversarial, data.sizes.code + classes]
    encoder, decoder = data.layers(widths), data.layers(widths[::-1])
    critics = [data.layers([width, *data.sizes.adversarial, 1]) for width in (code, classes) if width]
    rate = data.sizes.learning_rate
    rebuilding, judging, fooling = adam(rate, encoder, decoder), adam(rate / 2, *critics), adam(rate / 4, encoder)

    def encoded(rows: Tensor) -> list[Tensor]:
        outputs = encoder(dropout(rows, DROPOUT))
        return [outputs[:, :code], outputs[:, code:].softmax(dim=1)]

    def verdict(parts: Sequence[Tensor], wanted: float) -> Tensor:
        scores = torch.cat([critic(part) for critic, part in zip(critics, parts, strict=False)])
        return binary_cross_entropy_with_logits(scores, torch.full_like(scores, wanted))

    for _ in range(data.sizes.learning_steps):
        rows = data.batch()
        step(rebuilding, mse_loss(decoder(torch.cat(encoded(rows), dim=1)), rows))
        made, drawn = encoded(rows), torch.randint(max(classes, 1), (len(rows),), device=rows.device)
        priors = [torch.randn_like(made[0]), one_hot(drawn, max(classes, 1)).float()]
        step(judging, verdict(priors, 1) + verdict([part.detach() for part in made], 0))
        step(fooling, verdict(made, 1))
    return encoder


def _reconstruct(data: Data, network: nn.Module, steps: int, noise: float) -> None:
    def loss_of() -> Tensor:
        rows = data.batch()
        return mse_loss(network(dropout(rows, noise)), rows)

    descend(network.parameters(), loss_of, steps, 2 * data.sizes.learning_rate)
