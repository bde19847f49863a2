"""A line's first passes: aligning them with each other, and finding where they truly are."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from railhouse.learning.task import Array
from railhouse.track.legs import Leg
from railhouse.track.refining import BEYOND_CHANCE, Reference, align
from railhouse.track.warping import warp

NODE_M, MOST_ROUNDS = 50, 6
# What is expected before any pass is seen, in seconds: of a vehicle's usual lag, of a pass's own, and of the
# error in one that was read from braking.
USUAL_LAG, OWN_LAG, FELT_LAG = 2.0, 0.3, 0.15
PERSISTENCE_SECONDS = 200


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
        first, bumps, _ = profile = leg.profile()
        if is_recognised or np.mean(reference.between(first, len(bumps)) == 0) > 0.5:
            reference.add(profile)
            members.append(leg)
    for leg in legs:
        is_member = any(leg is member for member in members)
        before = vars(leg).copy()
        if is_member:
            reference.add(leg.profile(), -1)
        if not align(leg, reference) and is_member:
            vars(leg).update(before, correlation=leg.correlation)
        if is_member or leg.is_recognised:
            reference.add(leg.profile())
    recognised = [leg for leg in legs if leg.is_recognised]
    if recognised:
        nodes, offsets, lags = _reference_offsets(recognised)
        for leg, lag in zip(recognised, lags, strict=True):
            leg.move(nodes, -offsets)
            leg.expected_lag = float(lag)
    for leg in legs:
        if not leg.is_recognised:
            leg.restart(leg.first_lag)


def meet(up: Sequence[Leg], down: Sequence[Leg], from_m: float, to_m: float) -> None:
    """Where both directions feel the same bumps, these lie half-way between: any lag displaces them oppositely."""
    sides = [[leg for leg in legs if leg.is_recognised] for legs in (up, down)]
    if not all(sides):
        return
    references, first, count, reach = [Reference(from_m, to_m) for _ in sides], int(from_m), int(to_m - from_m), 100
    for reference, legs in zip(references, sides, strict=True):
        for leg in legs:
            reference.add(leg.profile())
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
        velocity = leg.velocity_at(nodes[own])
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
