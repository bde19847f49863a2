"""The paper's clustering heads. Each returns layers that give every mode a score from an encoder's output."""

from dataclasses import replace

import torch
from sklearn.cluster import KMeans
from torch import Tensor, nn

from railhouse.driving.extractors import Data, adam, linear, step

RESTARTS, SETTLED_SHARE, STEPS_A_TARGET = 20, 0.001, 50


def divergence(data: Data, encoder: nn.Sequential, count: int) -> nn.Sequential:
    """Centres and encoder move together towards a sharpened copy of their own soft assignment."""
    with torch.no_grad():
        seed = int(torch.randint(2**31, (), generator=data.luck))
        start = KMeans(count, n_init=RESTARTS, random_state=seed).fit(encoder(data.rows).cpu())
    centres = torch.tensor(start.cluster_centers_, dtype=torch.float32, device=data.rows.device, requires_grad=True)
    optimiser = torch.optim.SGD([*encoder.parameters(), centres], 0.01, momentum=0.9)

    def shares(rows: Tensor) -> Tensor:
        nearness = 1 / (1 + (encoder(rows)[:, None] - centres).square().sum(dim=2))
        return torch.div(nearness, nearness.sum(dim=1, keepdim=True))

    earlier = None
    for _ in range(data.sizes.divergence_steps // STEPS_A_TARGET):
        with torch.no_grad():
            soft = shares(data.rows)
        if earlier is not None and (soft.argmax(dim=1) != earlier).float().mean() < SETTLED_SHARE:
            break
        earlier, target = soft.argmax(dim=1), nn.functional.normalize(soft.square() / soft.sum(dim=0), p=1)
        for _ in range(STEPS_A_TARGET):
            rows = data.batch_rows()
            step(optimiser, nn.functional.kl_div(shares(data.rows[rows]).log(), target[rows], reduction="batchmean"))
    return nn.Sequential(linear(2 * centres, -centres.square().sum(dim=1)))


def categorical_gan(data: Data, encoder: nn.Sequential, count: int) -> nn.Sequential:
    """CatGAN: the critic is to be sure of real codes, unsure of made ones, and to use every class."""
    with torch.no_grad():
        codes = encoder(data.rows)
    centre, scale, sizes = codes.mean(dim=0), codes.var(dim=0).mean().sqrt() + 1e-6, data.sizes
    real = replace(data, rows=(codes - centre) / scale)
    maker, critic = data.layers([sizes.code, *sizes.maker, sizes.code]), data.layers([sizes.code, *sizes.critic, count])
    making, judging = adam(sizes.learning_rate, maker), adam(sizes.learning_rate, critic)

    def entropies(rows: Tensor) -> tuple[Tensor, Tensor]:
        """Of each row's classes, and of all rows' together. The noise keeps borders out of dense places."""
        shares = critic(rows + 0.3 * data.normal_like(rows)).softmax(dim=1) + 1e-8
        return torch.special.entr(shares).sum(dim=1).mean(), torch.special.entr(shares.mean(dim=0)).sum()

    for _ in range(sizes.gan_steps):
        rows = real.batch()
        (unsure, spread), (made_unsure, made_spread) = entropies(rows), entropies(maker(data.normal_like(rows)))
        making.zero_grad()
        torch.autograd.backward(made_unsure - made_spread, retain_graph=True, inputs=list(maker.parameters()))
        step(judging, unsure - spread - made_unsure)
        making.step()
    return nn.Sequential(linear(torch.eye(sizes.code, device=scale.device) / scale, -centre / scale), *critic)


def class_outputs(data: Data, _: nn.Sequential, count: int) -> nn.Sequential:
    """For an adversarial encoder that has them already."""
    return nn.Sequential(linear(torch.eye(data.sizes.code + count)[-count:], torch.zeros(count)))
