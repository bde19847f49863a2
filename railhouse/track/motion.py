"""A vehicle's chainage at each whole second, from noisy fixes along one line."""

import numpy as np
from scipy.linalg import solveh_banded

from railhouse.learning.task import Array

# How smoothly trains move, in m/s2 and m/s3.
ACCELERATION, JERK = 1.0, 0.2
# GPS errors last for tens of seconds, so fixes say less than their number suggests.
PERSISTENCE = 5


def spread(values: Array) -> float:
    """A standard deviation that outliers do not move."""
    return float(1.4826 * np.median(np.abs(values - np.median(values)))) if len(values) else 0.0


def smoothed(times: Array, chainage: Array, speed: Array, scatter: float) -> tuple[Array, Array]:
    """Whole seconds, and the chainage at each. `speed` has no sign, and is NaN where it is unknown."""
    seconds = np.arange(np.floor(times[0]) - 1, np.ceil(times[-1]) + 2)
    at, rate = times - seconds[0], min(1 / np.median(np.diff(times)), 20)
    jitter = max(0.5, spread(np.diff(chainage, 3)) / np.sqrt(20) if rate > 0.5 else scatter)
    positions = _fitted(len(seconds), [(*_value_at(at), chainage - chainage[0], jitter)])

    velocity = np.interp(at, np.arange(len(seconds)), np.gradient(positions))
    is_known, is_moving = speed >= 0, (speed > 2) & (np.abs(velocity) > 2)
    # Some loggers write zeros for a speed that they lack.
    if is_moving.sum() >= max(10, np.count_nonzero(np.abs(velocity) > 4) / 2):
        # A worn wheel or an undeclared unit scales every speed alike. Over a short run, GPS cannot show it.
        scale, metres = np.abs(velocity[is_moving]).sum() / speed[is_moving].sum(), np.ptp(chainage)
        scale = scale if abs(scale - 1) * metres > 4 * scatter else 1
        noise = max(0.1, spread(np.diff(speed[is_moving], 2)) / np.sqrt(6))
        observed = (*_slope_at(at[is_known]), (np.sign(velocity) * speed * scale)[is_known], noise * np.sqrt(rate))
        fixed = (*_value_at(at), chainage - chainage[0], max(scatter, jitter) * PERSISTENCE * np.sqrt(rate))
        positions = _fitted(len(seconds), [fixed, observed])
    return seconds, positions + chainage[0]


def _value_at(at: Array) -> tuple[Array, Array]:
    first, share = np.divmod(at, 1)
    return first.astype(np.int64), np.column_stack([1 - share, share])


def _slope_at(at: Array) -> tuple[Array, Array]:
    first, share = np.divmod(at - 0.5, 1)
    return first.astype(np.int64), np.column_stack([share - 1, 1 - 2 * share, share])


def _fitted(count: int, observations: list[tuple[Array, Array, Array, float]]) -> Array:
    """Robust least squares. Each observation is some consecutive unknowns, their factors, a value and its error."""
    calm = [
        (
            np.arange(count - len(factors) + 1),
            np.tile(factors, (count - len(factors) + 1, 1)),
            np.zeros(count - len(factors) + 1),
            error,
        )
        for factors, error in (([1, -2, 1], ACCELERATION), ([-1, 3, -3, 1], JERK))
    ]
    equations, solution = observations + calm, np.zeros(count)
    for round_number in range(3):
        bands, sums = np.zeros((4, count)), np.zeros(count)
        for number, (first, factors, values, error) in enumerate(equations):
            columns = first[:, None] + np.arange(factors.shape[1])
            misfit = ((factors * solution[columns]).sum(axis=1) - values) / error
            weights = 1 / error**2 / (1 + (misfit / 3) ** 2 * (round_number > 0 and number < len(observations)))
            for one in range(factors.shape[1]):
                sums += np.bincount(columns[:, one], weights * factors[:, one] * values, count)
                for other in range(one, factors.shape[1]):
                    bands[other - one] += np.bincount(
                        columns[:, one], weights * factors[:, one] * factors[:, other], count
                    )
        solution = solveh_banded(bands, sums, lower=True)
    return solution


def turning_points(chainage: Array, least_m: float) -> list[int]:
    """Where travel reverses and goes on the other way for at least that far."""
    turns, direction, extreme = [], 0, 0
    values = chainage.tolist()
    for at, value in enumerate(values):
        moved = value - values[extreme]
        if direction * moved > 0:
            extreme = at
        elif abs(moved) > least_m:
            turns += [extreme] * abs(direction)
            direction, extreme = (1 if moved > 0 else -1), at
    return turns
