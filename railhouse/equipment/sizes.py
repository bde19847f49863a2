"""How many records the paper's detector learns from, and for how long."""

from dataclasses import dataclass

from railhouse.settings import Settings


@dataclass(frozen=True)
class Sizes:
    normal_records: int
    rounds: int
    gan_epochs: int
    ratio: float


def sizes_of(settings: Settings) -> Sizes:
    sizes = {"quick": (30_000, 60, 20), "paper": (442_000, 500, 40)}[settings.learning.preset]
    return Sizes(*sizes, settings.equipment.augmented_ratio)
