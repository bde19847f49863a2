"""On-board equipment that ages, warns or does not, fails and is repaired."""

from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from railhouse.simulation.population import Floats, Integers

FAULT_TYPES = ("hardware", "software", "DMI", "communication", "BTM", "STM", "SDU", "environmental")
SHARES = np.array([0.12, 0.08, 0.10, 0.14, 0.16, 0.22, 0.13, 0.05])
# With five rows an episode and about a hundred a day, one record in a thousand is a fault.
EPISODES_A_DAY = 0.02
# The share of each type's faults that come without warning.
SUDDEN = np.array([0.15, 0.4, 0.15, 0.15, 0.15, 0.15, 0.15, 1.0])
FAILED_REPAIRS = 0.15
# Spells that look like a warning and pass, for each real fault.
FALSE_WARNINGS = 0.5


@dataclass(frozen=True)
class Life:
    """One train's faults, and how far each unit of each cab is from health: [cabs, days, units], 0 when sound."""

    day: Integers
    unit: Integers
    cab: Integers
    wear: Floats


def live(rng: np.random.Generator, days: int) -> Life:
    # Faults just after the last day already give their warnings.
    span = days + 14
    count = rng.poisson(EPISODES_A_DAY / (1 + FAILED_REPAIRS) * span * rng.gamma(8, 1 / 8))
    day, unit, cab = rng.integers(span, size=count), rng.choice(8, count, p=SHARES), rng.integers(2, size=count)
    again = np.flatnonzero(rng.random(count) < FAILED_REPAIRS)
    day = np.append(day, day[again] + rng.integers(2, 21, len(again)))
    unit, cab = np.append(unit, unit[again]), np.append(cab, cab[again])

    warns = rng.random(len(day)) >= SUDDEN[unit]
    spells = list(zip(day[warns], unit[warns], cab[warns], strict=True))
    for _ in range(rng.poisson(FALSE_WARNINGS * count)):
        spells.append((rng.integers(span), rng.choice(8, p=SHARES), rng.integers(2)))
    wear = np.zeros((2, days, len(FAULT_TYPES)))
    for end, worn_unit, worn_cab in spells:
        progress = 1 - (end - np.arange(days)) / rng.uniform(5, 14)
        wear[worn_cab, :, worn_unit] += np.where((progress > 0) & (progress <= 1), progress, 0) * rng.uniform(0.5, 1.5)
    has_happened = day < days
    return Life(day[has_happened], unit[has_happened], cab[has_happened], wear)


def wandering(rng: np.random.Generator, days: int, columns: int) -> Floats:
    """Day-to-day changes with a memory of a few days, and a variance of 1."""
    return np.asarray(lfilter([np.sqrt(1 - 0.7**2)], [1, -0.7], rng.normal(size=(days, columns)), axis=0))
