"""Refining GPS positions along the track, by laying each pass's vibration over that of others."""

import copy

import numpy as np
from scipy.ndimage import gaussian_filter1d

from railhouse.learning.task import Array
from railhouse.track.legs import LONGEST_LAG_SECONDS, SURROUNDINGS_M, Leg, Profile
from railhouse.track.warping import CONVINCING, relief, warp

COARSE_M, MARGIN_M = 4, 3000
# A receiver that scatters more than this also stretches and squeezes the track more.
SLACK_SCATTER_M, MOST_SLACK = 6, 3
BEYOND_CHANCE = 0.1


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

    def add(self, profile: Profile, weight: float = 1) -> None:
        first, bumps, is_known = profile
        own, other = self._overlap(first, len(bumps))
        self._sums[:, own] += weight * np.array([bumps, is_known])[:, other]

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
        velocity = leg.velocity_at(first + found.at)
        centred = velocity - velocity.mean()
        lag = -(centred @ found.shift) / (centred @ centred + 500) if number == 0 and leg.felt_lag is None else 0
        leg.move(first + found.at, found.shift + lag * velocity)
        leg.lag, leg.seconds = leg.lag + lag, leg.seconds + lag
    return leg.correlation


def _coarse_lag(leg: Leg, reference: Reference) -> float:
    """For clocks that are many seconds apart."""
    first, amplitude, _ = leg.amplitude(COARSE_M)
    usual = gaussian_filter1d(reference.between(first, COARSE_M * len(amplitude)).reshape(-1, COARSE_M).mean(axis=1), 1)
    step = max(0.1, 2 * COARSE_M / np.abs(np.diff(leg.chainage)).max())
    lags = np.arange(-LONGEST_LAG_SECONDS, LONGEST_LAG_SECONDS, step)
    fits = [usual @ relief(*leg.amplitude(COARSE_M, lag)[1:], SURROUNDINGS_M // COARSE_M) for lag in lags]
    return float(lags[np.argmax(fits)])
