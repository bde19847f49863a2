"""What a run's earlier steps worked out, so that a step computes only its new rows."""

from collections.abc import Callable, Hashable

import numpy as np

from railhouse.learning.task import Array


class Memory:
    def __init__(self) -> None:
        # The grid point that is row 0 at this step.
        self.first = 0
        self._kept: dict[Hashable, tuple[int, Array]] = {}

    def of(self, key: Hashable, work: Callable[[Array], Array], rows: Array, spare: int = 0) -> Array:
        """`work` for consecutive rows, which are its last axis but one. When it runs, it does `spare` more."""
        start, end = self.first + int(rows[0]), self.first + int(rows[-1]) + 1
        kept_from, kept = self._kept.get(key, (start, None))
        if kept is None or not kept_from <= start <= kept_from + kept.shape[-2]:
            kept = work(np.arange(start, end + spare) - self.first)
        elif (known_to := kept_from + kept.shape[-2]) < end:
            new = work(np.arange(known_to, end + spare) - self.first)
            kept = np.concatenate([kept[..., start - kept_from :, :], new], axis=-2)
        else:
            kept = kept[..., start - kept_from :, :]
        self._kept[key] = start, kept
        return kept[..., : end - start, :]
