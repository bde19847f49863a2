"""How far one profile of the track is displaced from another, all along them."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import gaussian_filter1d, uniform_filter1d

from railhouse.learning.task import Array

BLOCK, BLOCKS_A_WINDOW = 25, 5
# In samples from one block to the next, and what each of them costs in correlation.
STEEPEST, BENDING = 3, 0.04
CONVINCING = 0.3


class Warp(NamedTuple):
    # Add `shift` to these positions of the profile to reach the reference's. All in samples.
    at: Array
    shift: Array
    correlation: float


def warp(profile: Array, reference: Array, reach: int, slack: float = 1) -> Warp:
    """Both are centred on zero, and zero where unknown. The reference is longer by `reach` at each end.

    `slack` says how much more than usual the shift may change along the way.
    """
    blocks = -(-len(profile) // BLOCK)
    spare = blocks * BLOCK - len(profile)
    own, other = np.pad(profile, (0, spare)).reshape(blocks, BLOCK), np.pad(reference, (0, spare))
    shifted = sliding_window_view(sliding_window_view(other, BLOCK + 2 * reach)[::BLOCK], BLOCK, axis=1)
    powers = np.append(0, np.cumsum(other**2))
    starts = BLOCK * np.arange(blocks)[:, None] + np.arange(2 * reach + 1)

    def windowed(sums: Array) -> Array:
        return np.asarray(gaussian_filter1d(sums, BLOCKS_A_WINDOW / 4, axis=0, mode="constant"))

    scale = np.sqrt(windowed((own**2).sum(axis=1))[:, None] * windowed(powers[starts + BLOCK] - powers[starts]))
    correlations = windowed(np.einsum("bsx,bx->bs", shifted, own)) / (scale + 0.005 * scale.max() + 1e-12)
    path, rows = _best_path(correlations, round(STEEPEST * slack), BENDING / slack**2), np.arange(blocks)

    peak, before, after = (correlations[rows, (path + step).clip(0, 2 * reach)] for step in (0, -1, 1))
    shift = path - reach + ((before - after) / np.minimum(2 * (before - 2 * peak + after), -1e-9)).clip(-0.5, 0.5)
    # Where little can be recognised, the shift is carried over from either side.
    weights = (peak - 0.15).clip(0) ** 2
    near, far = (gaussian_filter1d([weights * shift, weights], width, axis=1, mode="constant") for width in (1, 8))
    overall = np.average(shift, weights=weights + 1e-12)
    shift = (near[0] + 0.05 * far[0] + 1e-5 * overall) / (near[1] + 0.05 * far[1] + 1e-5)
    has_both = scale[rows, path] > 0.02 * scale.max()
    return Warp(BLOCK * (rows + 0.5), shift, float(peak[has_both].mean()) if has_both.sum() > 3 else 0.0)


def _best_path(scores: Array, steepest: int, bending: float) -> Array:
    steps = np.arange(-steepest, steepest + 1)
    totals = np.full((len(scores), scores.shape[1] + 2 * steepest), -np.inf)
    options, costs = sliding_window_view(totals, scores.shape[1], axis=1), bending * steps[:, None] ** 2
    totals[0, steepest:-steepest] = scores[0]
    for block in range(1, len(scores)):
        totals[block, steepest:-steepest] = (options[block - 1] - costs).max(axis=0) + scores[block]
    path = [int(totals[-1].argmax()) - steepest]
    for block in range(len(scores) - 2, -1, -1):
        path.append(path[-1] + steps[(options[block, :, path[-1]] - costs[:, 0]).argmax()])
    return np.array(path[::-1])


def relief(amplitude: Array, is_known: Array, width: int) -> Array:
    """Amplitude against its own surroundings, which leaves bumps and removes speed, vehicle and wear."""
    known = uniform_filter1d(is_known.astype(np.float64), width, mode="constant")
    around = uniform_filter1d(amplitude * is_known, width, mode="constant") / np.maximum(known, 1e-9)
    return np.where(is_known & (around > 1e-9), (amplitude / np.maximum(around, 1e-9) - 1).clip(-1, 4), 0)
