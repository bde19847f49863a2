"""How large the paper's networks are, and how long they learn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    # The widths of hidden layers: in each encoder, and in CatGAN's two networks.
    stacked: tuple[int, ...]
    adversarial: tuple[int, ...]
    maker: tuple[int, ...]
    critic: tuple[int, ...]
    code: int
    learning_rate: float
    learning_steps: int
    divergence_steps: int
    gan_steps: int

    @property
    def is_small(self) -> bool:
        """Whether a second core would gain nothing."""
        return max(*self.stacked, *self.adversarial) <= 512


SIZES = {
    "quick": Sizes((128, 128, 256), (128, 128), (32, 64), (64, 64), 10, 1e-3, 500, 1000, 500),
    "paper": Sizes(
        (1000, 1000, 2000), (3000, 3000), (500, 1000), (1000, 500, 250, 250, 250), 400, 1e-4, 2000, 50_000, 5000
    ),
}
