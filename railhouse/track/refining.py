"""Refining GPS positions along the track, by laying each pass's vibration over that of others."""

import copy
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.ndimage import gaussian_filter1d
from scipy.sparse.linalg import spsolve

from railhouse.learning.task import Array
from railhouse.track.legs import LONGEST_LAG_SECONDS, SURROUNDINGS_M, Leg
from railhouse.track.warping import CONVINCING, relief, warp

NODE_M, COARSE_M, MARGIN_M = 50, 4, 3000
# What is expected before any pass is seen, in seconds: of a vehicle's usual lag, and of a pass's own.
USUAL_LAG, OWN_LAG, FELT_LAG = 2.0, 0.3, 0.15
PERSISTENCE_SECONDS = 200
SLACK_SCATTER_M, MOST_SLACK = 6, 3
BEYOND_CHANCE, MOST_ROUNDS = 0.1, 6


class Reference:
    """The mean profile of some legs of one line and direction."""

    def __init__(self, from_m: float, to_m: float) -> None:
        self._first = int(from_m) - MARGIN_M
        self._sums = np.zeros((2, int(to_m) + MARGIN_M - self._first))

    def copy(self) -> "Reference":
        return copy.deepcopy(self)

    def mirrored(self, from_m: float, to_m: float) -> "Reference":
        """Backwards about the middle of that stretch."""
        mirror = Reference(from_m, to_m)
        mirror._sums = self._part(mirror._first, mirror._sums.shape[1])[:, ::-1]
        return mirror

    def add(self, leg: Leg, weight: float = 1) -> None:
        first, profile, is_known = leg.profile()
        own, other = self._overlap(first, len(profile))
        self._sums[:, own] += weight * np.array([profile, is_known])[:, other]

    def between(self, first: int, count: int) -> Array:
        total, weight = self._part(first, count)
        # A place that one leg alone has seen is less sure.
        return np.asarray(total / (np.abs(weight) + 1))

    def _part(self, first: int, count: int) -> Array:
        part, (own, other) = np.zeros((2, count)), self._overlap(first, count)
        part[:, other] = self._sums[:, own]
        return part

    def _overlap(self, first: int, count: int) -> tuple[slice, slice]:
        offset = first - self._first
        start, end = np.clip([offset, offset + count], 0, self._sums.shape[1])
        return slice(start, end), slice(start - offset, end - offset)


def align(leg: Leg, reference: Reference) -> bool:
    """Move a leg from where GPS has it onto the reference, if it can be recognised there.

    The best of so many paths always fits somewhat. The same search on the reference backwards shows how well.
    """
    mirror = reference.mirrored(leg.gps_chainage.min(), leg.gps_chainage.max())
    for is_far_out in (False, True):
        if is_far_out and leg.felt_lag is not None:
            break
        by_chance = _settle(leg, mirror, is_far_out)
        # A search through all lags needs a clearer result, since it can do more harm.
        if _settle(leg, reference, is_far_out) > max(CONVINCING, by_chance + BEYOND_CHANCE * (1 + is_far_out)):
            return True
    leg.restart(leg.first_lag)
    leg.correlation = 0
    return False


def _settle(leg: Leg, reference: Reference, is_far_out: bool) -> float:
    leg.restart(0)
    leg.restart(_coarse_lag(leg, reference) if is_far_out else leg.first_lag)
    reach, slack = int(min(30 + 3 * leg.scatter_m, 160)), float(np.clip(leg.scatter_m / SLACK_SCATTER_M, 1, MOST_SLACK))
    for number, (distance, freedom) in enumerate([(reach, slack), *[(25, slack)] * (slack > 1), (8, 1)]):
        first, profile, _ = leg.profile()
        found = warp(profile, reference.between(first - distance, len(profile) + 2 * distance), distance, freedom)
        leg.correlation = found.correlation
        # What varies with speed is a lag. Moving the times, and not the places, keeps stops where they were.
        velocity = _velocity_at(leg, first + found.at)
        centred = velocity - velocity.mean()
        lag = -(centred @ found.shift) / (centred @ centred + 500) if number == 0 and leg.felt_lag is None else 0
        leg.move(first + found.at, found.shift + lag * velocity)
        leg.lag, leg.seconds = leg.lag + lag, leg.seconds + lag
    return leg.correlation


def _velocity_at(leg: Leg, chainage: Array) -> Array:
    rising = np.maximum.accumulate(leg.chainage[:: leg.direction])
    return np.asarray(np.interp(chainage, rising, np.gradient(leg.gps_chainage)[:: leg.direction]))


def _coarse_lag(leg: Leg, reference: Reference) -> float:
    """For clocks that are many seconds apart."""
    first, amplitude, _ = leg.amplitude(COARSE_M)
    usual = gaussian_filter1d(reference.between(first, COARSE_M * len(amplitude)).reshape(-1, COARSE_M).mean(axis=1), 1)
    step = max(0.1, 2 * COARSE_M / np.abs(np.diff(leg.chainage)).max())
    lags = np.arange(-LONGEST_LAG_SECONDS, LONGEST_LAG_SECONDS, step)
    fits = [usual @ relief(*leg.amplitude(COARSE_M, lag)[1:], SURROUNDINGS_M // COARSE_M) for lag in lags]
    return float(lags[np.argmax(fits)])


def found_reference(legs: Sequence[Leg], from_m: float, to_m: float) -> None:
    """Align the first legs of a line with each other, and put them where their GPS fixes together say."""
    # A lag that all share distorts the reference that it is measured against, so it comes out bit by bit.
    for _ in range(MOST_ROUNDS):
        before = np.array([leg.first_lag for leg in legs])
        _found_once(legs, from_m, to_m)
        if abs(np.mean([leg.first_lag for leg in legs] - before)) < 0.03:
            break


def _found_once(legs: Sequence[Leg], from_m: float, to_m: float) -> None:
    reference, members = Reference(from_m, to_m), list[Leg]()
    # The best receiver's longest run starts it off. So does a leg that runs where no other has.
    for leg in sorted(legs, key=lambda leg: leg.scatter_m / np.sqrt(np.ptp(leg.gps_chainage))):
        is_recognised = align(leg, reference)
        first, profile, _ = leg.profile()
        if is_recognised or np.mean(reference.between(first, len(profile)) == 0) > 0.5:
            reference.add(leg)
            members.append(leg)
    for leg in legs:
        is_member = any(leg is member for member in members)
        before = vars(leg).copy()
        if is_member:
            reference.add(leg, -1)
        if not align(leg, reference) and is_member:
            vars(leg).update(before, correlation=leg.correlation)
        if is_member or leg.correlation >= CONVINCING:
            reference.add(leg)
    recognised = [leg for leg in legs if leg.correlation >= CONVINCING]
    if recognised:
        nodes, offsets, lags = _reference_offsets(recognised)
        for leg, lag in zip(recognised, lags, strict=True):
            leg.move(nodes, -offsets)
            leg.expected_lag = float(lag)
    for leg in legs:
        if leg.correlation < CONVINCING:
            leg.restart(leg.first_lag)


def meet(up: Sequence[Leg], down: Sequence[Leg], from_m: float, to_m: float) -> None:
    """Where both directions feel the same bumps, these lie half-way between: any lag displaces them oppositely."""
    sides = [[leg for leg in legs if leg.correlation >= CONVINCING] for legs in (up, down)]
    if not all(sides):
        return
    references, first, count, reach = [Reference(from_m, to_m) for _ in sides], int(from_m), int(to_m - from_m), 100
    for reference, legs in zip(references, sides, strict=True):
        for leg in legs:
            reference.add(leg)
    own, other = references[0].between(first, count), references[1].between(first - reach, count + 2 * reach)
    found = warp(own, other, reach)
    if found.correlation > warp(own, other[::-1], reach).correlation + 1.5 * BEYOND_CHANCE:
        for sign, legs in zip((1, -1), sides, strict=True):
            for leg in legs:
                leg.move(first + found.at, sign * found.shift / 2)


def _reference_offsets(legs: Sequence[Leg]) -> tuple[Array, Array, Array]:
    """How far the reference itself is out at some nodes, and each leg's lag, by least squares.

    A leg's distance from its own GPS is that offset, less its lag times its speed, plus GPS error. The plain mean
    would keep a lag that all legs share. Their differences in speed tell it apart.
    """
    nodes = np.arange(min(leg.chainage.min() for leg in legs), max(leg.chainage.max() for leg in legs) + NODE_M, NODE_M)
    vehicles = {vehicle: at for at, vehicle in enumerate(sorted({leg.vehicle for leg in legs}))}
    lag_at, vehicle_at, count = len(nodes), len(nodes) + len(legs), len(nodes) + len(legs) + len(vehicles)

    def equations(
        columns: list[Array | int], factors: list[Array | float], values: Array | float, error: Array | float
    ) -> tuple[sparse.csr_array, Array]:
        *spread_out, values = np.broadcast_arrays(*map(np.atleast_1d, [*columns, *factors, values]))
        rows = np.tile(np.arange(len(values)), len(columns))
        entries = (
            np.concatenate([each / error for each in spread_out[len(columns) :]]),
            (rows, np.concatenate(spread_out[: len(columns)])),
        )
        return sparse.csr_array(entries, shape=(len(values), count)), values / error

    fixed = [equations([np.arange(1, len(nodes)), np.arange(len(nodes) - 1)], [1, -1], 0, 10)]
    fixed.append(equations([vehicle_at + np.arange(len(vehicles))], [1], 0, USUAL_LAG))
    for number, leg in enumerate(legs):
        own = np.flatnonzero((nodes >= leg.chainage.min()) & (nodes <= leg.chainage.max()))
        moments = np.interp(
            nodes[own], np.maximum.accumulate(leg.chainage[:: leg.direction]), leg.gps_seconds[:: leg.direction]
        )
        velocity = _velocity_at(leg, nodes[own])
        apart = nodes[own] - np.interp(moments, leg.gps_seconds, leg.gps_chainage) - leg.lag * velocity
        # A GPS error changes slowly, so what counts at each node is how it differs from the one before.
        kept = np.exp(-np.abs(np.diff(moments, prepend=np.inf)) / PERSISTENCE_SECONDS)
        velocity, apart = (values - kept * np.roll(values, 1) for values in (velocity, apart))
        error = np.hypot(leg.scatter_m * np.sqrt(1 - kept**2), 0.7)
        fixed.append(equations([own, np.roll(own, 1), lag_at + number], [1, -kept, -velocity], apart, error))
        fixed.append(equations([lag_at + number, vehicle_at + vehicles[leg.vehicle]], [1, -1], 0, OWN_LAG))
        if leg.felt_lag is not None:
            fixed.append(equations([lag_at + number], [1], leg.felt_lag, FELT_LAG))
    matrix, values = (
        sparse.vstack([matrix for matrix, _ in fixed]).tocsr(),
        np.concatenate([values for _, values in fixed]),
    )
    solution = spsolve((matrix.T @ matrix).tocsc(), matrix.T @ values)
    return nodes, solution[:lag_at], solution[lag_at:vehicle_at]
