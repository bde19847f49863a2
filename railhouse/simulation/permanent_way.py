"""One direction's track: its irregularities, how they grow, and the work that is done about them."""

from dataclasses import dataclass, field

import numpy as np
from scipy.ndimage import gaussian_filter1d, label, uniform_filter1d

from railhouse.simulation.population import Floats

STEP_M = 0.25
# Level, which tamping restores, and alignment, which surfacing does.
WORK_TYPES = ("tamping", "surfacing")
# The FRA spectra of class 5 track, in m2 rad/m, and their corner in rad/m.
ROUGHNESS, CORNER = (0.2095e-4, 0.0762e-4), 0.8245
# As multiples of new track's roughness: what an inspection reports, and what is treated with it.
LIMIT, TREATED = 2.3, 1.7
UNLOGGED, WITHOUT_EFFECT = 0.15, 0.08
DEFECTS_A_KM_YEAR, ROUTINE_WORKS_A_KM_YEAR = 0.3, 0.1


@dataclass(frozen=True)
class Event:
    day: int
    kind: int
    from_m: float
    to_m: float
    # What it multiplied roughness by.
    factor: float
    is_logged: bool


def irregularity(rng: np.random.Generator, samples: int, roughness: float) -> Floats:
    """In metres, with wavelengths from 1 to 50 m."""
    waves = 2 * np.pi * np.fft.rfftfreq(samples, STEP_M)[1:]
    density = (
        0.25
        * roughness
        * CORNER**2
        / (waves**2 * (waves**2 + CORNER**2))
        * (waves > 2 * np.pi / 50)
        * (waves < 2 * np.pi)
    )
    amplitudes = np.sqrt(2 * density * waves[0]) * np.exp(2j * np.pi * rng.random(len(waves)))
    return np.asarray(np.fft.irfft(np.append(0, amplitudes), samples) * samples / 2)


def _patchy(rng: np.random.Generator, metres: int, length_m: float) -> Floats:
    values = gaussian_filter1d(rng.normal(size=(2, metres)), length_m, axis=1)
    return np.asarray(values / values.std())


@dataclass
class Track:
    rng: np.random.Generator
    metres: int
    day: int = 0
    events: list[Event] = field(default_factory=list)

    def __post_init__(self) -> None:
        rng, samples = self.rng, int(self.metres / STEP_M)
        self.chainage: Floats = np.arange(samples, dtype=np.float64) * STEP_M
        self._shapes = np.array([irregularity(rng, samples, roughness) for roughness in ROUGHNESS])
        # Dipped welds, which no tamping removes.
        dips = np.where(rng.random(samples) < STEP_M / 90, rng.exponential(1.5e-3, samples), 0)
        self._welds = -gaussian_filter1d(dips, 1.5) * 1.5 * np.sqrt(2 * np.pi)
        self._new = np.exp(0.1 * _patchy(rng, self.metres, 60))
        self._growth = np.array([[0.3], [0.18]]) / 365 * np.exp(0.9 * _patchy(rng, self.metres, 45))
        self.roughness = np.minimum(
            self._new + self._growth * 600 * (0.5 + 0.2 * _patchy(rng, self.metres, 200)).clip(0), LIMIT
        )
        self._planned: list[tuple[int, int, int, int]] = []

    def shapes(self) -> Floats:
        """Level and alignment today."""
        return np.asarray(self._shapes * self.roughness.repeat(int(1 / STEP_M), axis=1) + [[1], [0.3]] * self._welds)

    def advance_to(self, day: int) -> None:
        while self.day < day:
            self.day += 1
            self.roughness += self._growth
            if self.day % 30 == 1:
                self._inspect()
            for _, kind, start, end in (work for work in self._planned if work[0] == self.day):
                self._work(kind, start, end)
            luck, start = self.rng.random(2) * 365_000 / self.metres, int(self.rng.integers(self.metres - 200))
            if luck[0] < DEFECTS_A_KM_YEAR:
                end, factor = start + int(self.rng.integers(30, 100)), self.rng.uniform(1.5, 2.1)
                self.roughness[0, start:end] *= factor
                self.events.append(Event(self.day, 0, start, end, factor, False))
            if luck[1] < ROUTINE_WORKS_A_KM_YEAR:
                self._work(0, start, start + 200)

    def _inspect(self) -> None:
        """A geometry car's figures, with their error, lead to work some weeks later."""
        seen = uniform_filter1d(self.roughness, 50, axis=1) * np.exp(0.04 * _patchy(self.rng, self.metres, 50))
        for due, kind, start, end in self._planned:
            seen[kind, start:end] *= due < self.day
        for kind, values in enumerate(seen):
            stretches, count = label(values > TREATED)
            for own in (np.flatnonzero(stretches == number + 1) for number in range(count)):
                if values[own].max() > LIMIT:
                    own = own[np.abs(own - own[values[own].argmax()]) < 140]
                    ends = max(0, own[0] - 10), min(self.metres, own[-1] + 10)
                    self._planned.append((self.day + int(self.rng.integers(10, 50)), kind, *ends))

    def _work(self, kind: int, start: int, end: int) -> None:
        before = self.roughness[kind, start:end].mean()
        if self.rng.random() > WITHOUT_EFFECT:
            self.roughness[kind, start:end] = self._new[kind, start:end] * self.rng.uniform(0.95, 1.15)
            # Ballast remembers most of its old shape.
            own, fresh = (
                slice(int(start / STEP_M), int(end / STEP_M)),
                irregularity(self.rng, len(self.chainage), ROUGHNESS[kind]),
            )
            blend = np.minimum(1, 20 * np.hanning(own.stop - own.start))
            self._shapes[kind, own] += blend * (0.6 * fresh[own] - 0.2 * self._shapes[kind, own])
        factor = float(self.roughness[kind, start:end].mean() / before)
        self.events.append(Event(self.day, kind, start, end, factor, self.rng.random() > UNLOGGED))


def crosswise(rng: np.random.Generator, samples: int) -> tuple[Floats, Floats]:
    """Cross level and gauge, in metres. One rail has a voided joint every 700 m or so."""
    short = [irregularity(rng, samples, ROUGHNESS[0]) for _ in range(2)]
    cross_level, gauge = (shape - gaussian_filter1d(shape, 2 / STEP_M) for shape in short)
    joints, apart = np.zeros(samples), int(700 / STEP_M)
    places = np.arange(0, samples - apart + 1, apart)
    joints[places + rng.integers(apart // 4, apart, len(places))] = rng.uniform(0.025, 0.045, len(places))
    return cross_level + gaussian_filter1d(joints, 3) * 3 * np.sqrt(2 * np.pi), gauge / 2
