"""How a run was driven in each zone of its section, with its load taken out and what signals forced left blank."""

from typing import Self

import numpy as np
from scipy.ndimage import maximum_filter1d

from railhouse.learning.examples import Examples
from railhouse.learning.task import Array

ZONES = 20
# Each profile, and the difference that counts as 1, as a share of that profile's usual top value.
UNITS = {"speed_mps": 0.1, "power": 0.5, "brake": 0.5, "coasting_share": 1.0, "notch_range": 0.5, "acceleration": 0.6}
# The most units by which each can change with the logarithm of the load. Beyond that it is the driving.
MOST_BY_LOAD = (4, 2, 2, 1, 1, 2)
# A signal or a booked stop shapes the driving for this share of the section before it, and after it.
BEFORE, AFTER = 0.03, 0.2
# Without aspects, a short spell below this share of the usual speed, in this part of the section, is put down to a
# signal, as is the braking before it. Where it is common, it may be a way of driving.
HELD_SHARE, OPEN_LINE, BRAKING, COMMON = 0.7, (0.15, 0.8), 0.04, 0.12


class Traits:
    def fit(self, runs: Examples) -> Self:
        units = {name: share * _top(runs.columns[name]) for name, share in UNITS.items()}
        # Without a notch, acceleration has to stand in for it.
        units["acceleration"] /= 1 if units["power"] else 3
        self.units_ = np.array(list(units.values()))
        loads = np.log(runs.columns["tonnage_t"])
        loads = loads[np.isfinite(loads)]
        loads = loads if len(loads) else np.zeros(1)
        self.loads_ = np.array([np.quantile(loads, 0.005), loads.mean(), np.quantile(loads, 0.995)])
        speeds = runs.columns["speed_mps"]
        held = HELD_SHARE * np.median(np.nan_to_num(speeds), axis=0)
        self.held_ = np.where(maximum_filter1d((speeds < held).mean(axis=0), 15) < COMMON, held, 0)
        powers, zones = self._load_powers(runs), self._zones(runs)
        self.centres_ = _regressed(powers, zones)
        self.spreads_ = _regressed(powers[:, :2], np.abs(zones - powers @ self.centres_))
        return self

    def of(self, runs: Examples) -> Array:
        """As [runs, profiles times zones]. Load both shifts a trait and stretches the differences in it."""
        powers, zones, rates = self._load_powers(runs), self._zones(runs), np.array(MOST_BY_LOAD)[self.units_ > 0]
        away = np.abs(powers[:, 1:2])
        most = away * rates.repeat(zones.shape[1] // len(rates))
        shift = self.centres_[0] + (powers[:, 1:] @ self.centres_[1:]).clip(-most, most)
        stretch = (powers[:, :2] @ self.spreads_ + 0.05) / (self.spreads_[0] + 0.05)
        return np.asarray((zones - shift) / stretch.clip(np.exp(-away), np.exp(away)))

    def _load_powers(self, runs: Examples) -> Array:
        return np.vander(self.load(runs), 3, increasing=True)

    def _zones(self, runs: Examples) -> Array:
        edges = _edges(runs.columns["speed_mps"].shape[1])
        is_forced = np.logical_or.reduceat(_forced(runs, self.held_), edges[:-1], axis=1)
        parts = [
            np.where(is_forced, np.nan, np.add.reduceat(runs.columns[name], edges[:-1], axis=1) / np.diff(edges) / unit)
            for name, unit in zip(UNITS, self.units_, strict=True)
            if unit > 0
        ]
        return np.hstack(parts)

    def load(self, runs: Examples) -> Array:
        """The logarithm of the tonnage over the usual one, and 0 if it is unknown."""
        low, usual, high = self.loads_
        return np.asarray(np.nan_to_num(np.log(runs.columns["tonnage_t"]).clip(low, high) - usual))


def _regressed(powers: Array, values: Array) -> Array:
    """Weights for each column, from the runs that have it."""
    is_known = np.isfinite(values)
    grams = np.einsum("rc,ri,rj->cij", is_known, powers, powers, optimize=True) + 0.03 * np.eye(powers.shape[1])
    return np.linalg.solve(grams, (np.nan_to_num(values).T @ powers)[..., None])[..., 0].T


def _top(profiles: Array) -> float:
    """0 for a profile that most runs lack."""
    is_known = np.isfinite(profiles).mean(axis=1) > 0.5
    return float(np.quantile(np.nanmax(np.abs(profiles[is_known]), axis=1), 0.75)) if is_known.mean() > 0.5 else 0


def _edges(points: int) -> Array:
    """Zones are shorter near the stations, where more happens."""
    share = np.linspace(0, 1, ZONES + 1)
    return np.unique((points * (0.3 * share + 0.7 * np.sin(share * np.pi / 2) ** 2)).round().astype(np.int64))


def _forced(runs: Examples, held_speeds: Array) -> Array:
    signals, along = runs.columns["has_unusual_signal"], np.linspace(0, 1, len(held_speeds))
    is_slow = (runs.columns["speed_mps"] < held_speeds) & (along > OPEN_LINE[0]) & (along < OPEN_LINE[1])
    is_held = is_slow & np.isnan(signals) & (is_slow.mean(axis=1, keepdims=True) < AFTER)
    causes = np.roll(is_held, -round(BRAKING * len(along)), axis=1) | is_held
    causes |= (signals > 0) | (runs.columns["has_usual_stop"] > 0)
    before, after = (round(share * causes.shape[1]) for share in (BEFORE, AFTER))
    size = before + after + 1
    return np.asarray(maximum_filter1d(causes, size, axis=1, mode="constant", origin=after - size // 2))
