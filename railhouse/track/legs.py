"""One sensor on one stretch of travel: its vibration in time, and where it is thought to have been."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from railhouse.learning.task import Array
from railhouse.track.warping import CONVINCING, relief

SLOWEST_MPS = 2
SURROUNDINGS_M = 60
LONGEST_LAG_SECONDS = 30
# The first metre, and from there the bumps and whether each metre is known.
Profile = tuple[int, Array, Array]


@dataclass
class Leg:
    """Its times are the sensor's. By the GPS clock, the same moments are `lag` earlier."""

    vehicle: str
    scatter_m: float
    gps_seconds: Array
    gps_chainage: Array
    # Short slices of time, with their mean squared acceleration and the steady pull along the track.
    times: Array
    energy: Array
    pull: Array

    def __post_init__(self) -> None:
        self.direction = 1 if self.gps_chainage[-1] > self.gps_chainage[0] else -1
        self.lag, self.correlation = 0.0, 0.0
        self.expected_lag: float | None = None
        self.restart(0)

    @property
    def first_lag(self) -> float:
        return next(lag for lag in (self.felt_lag, self.expected_lag, 0.0) if lag is not None)

    @property
    def is_recognised(self) -> bool:
        return bool(self.correlation >= CONVINCING)

    def restart(self, lag: float) -> None:
        self.lag, self.seconds, self.chainage = lag, self.gps_seconds + lag, self.gps_chainage

    @cached_property
    def _running(self) -> Array:
        return np.cumsum([np.ones(len(self.times)), self.energy], axis=1)

    def amplitude(self, step: int = 1, later: float = 0) -> tuple[int, Array, Array]:
        """The first metre, and from there the RMS in each step and whether it is known."""
        rising = np.maximum.accumulate(self.chainage[:: self.direction])
        edges = np.arange(np.ceil(rising[0]), rising[-1], step)
        moments = np.interp(edges, rising, self.seconds[:: self.direction]) + later
        if not len(self.times):
            return int(edges[0]), np.zeros(len(edges) - 1), np.zeros(len(edges) - 1, bool)
        count, total = (np.abs(np.diff(np.interp(moments, self.times, sums))) for sums in self._running)
        is_known = (count > 0.02) & (np.abs(np.diff(moments)) < step / SLOWEST_MPS)
        return int(edges[0]), np.sqrt(total / np.maximum(count, 1e-9)), is_known

    def profile(self) -> Profile:
        first, amplitude, is_known = self.amplitude()
        return first, gaussian_filter1d(relief(amplitude, is_known, SURROUNDINGS_M), 0.7), is_known

    def velocity_at(self, chainage: Array) -> Array:
        rising = np.maximum.accumulate(self.chainage[:: self.direction])
        return np.asarray(np.interp(chainage, rising, np.gradient(self.gps_chainage)[:: self.direction]))

    def move(self, at: Array, shift: Array) -> None:
        self.chainage = self.chainage + np.interp(self.chainage, at, shift)

    @cached_property
    def felt_lag(self) -> float | None:
        """A sensor along the track feels the braking that GPS shows, and so gives the lag between the clocks."""
        is_known = ~np.isnan(self.pull)
        acceleration = np.gradient(np.gradient(self.gps_chainage))
        if is_known.sum() < 2 or acceleration.std() < 0.05:
            return None
        lags = np.arange(-LONGEST_LAG_SECONDS, LONGEST_LAG_SECONDS, 0.1)
        whole, firsts = np.unique(np.floor(self.times[is_known]), return_index=True)
        pull = self.pull[is_known][firsts]
        if len(whole) < 30 or pull.std() < 0.02:
            return None
        # Interpolating straight between seconds would favour half seconds, where it smooths the most.
        seen = CubicSpline(self.gps_seconds, acceleration)(
            (whole + 0.5 - lags[:, None]).clip(*self.gps_seconds[[0, -1]])
        )
        fits = (
            np.abs((seen - seen.mean(axis=1, keepdims=True)) @ (pull - pull.mean()))
            / (seen.std(axis=1) * pull.std() + 1e-9)
            / len(pull)
        )
        return float(lags[fits.argmax()]) if fits.max() > 0.8 else None
