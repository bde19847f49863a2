"""Freight trains as point masses between two stations, each driven in one of thirteen ways."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from railhouse.simulation.population import Floats
from railhouse.simulation.rides import GRAVITY

LENGTH_M, LIMIT_MPS = 12_000, 25.0
# The turnouts before the station.
THROAT_M, THROAT_MPS = 700, 12.5
BLOCK_M, CAUTION_MPS = 1500, 12.0
POWER_W, MOST_FORCE_N, NOTCHES, FULL_BRAKE_MPS2 = 5e6, 420e3, 8, 1.2
CAUTION_SHARE, HELD_SHARE, FREAK_SHARE = 0.10, 0.04, 0.02
FREAK = -1
ASPECTS = np.array(["green", "yellow", "red"])
_LONGEST_SECONDS = 2400


class Mode(NamedTuple):
    share: float
    start_notch: float
    # As a share of the limit.
    cruise: float
    # How far the speed may drift between full power and none. 0 holds a steady notch.
    swing_mps: float
    # Metres before the station, and 0 for never.
    coast_m: float
    brake_mps2: float
    # How much earlier than needed it slows for the throat, and how far below that limit it first falls.
    early_m: float
    undershoot_mps: float


MODES = (
    Mode(0.20, 8, 0.94, 0, 0, 0.45, 0, 0),
    Mode(0.15, 8, 0.94, 0, 4500, 0.35, 0, 0),
    Mode(0.12, 5, 0.94, 0, 0, 0.55, 0, 0),
    Mode(0.10, 7, 0.82, 0, 0, 0.45, 0, 0),
    Mode(0.09, 8, 0.94, 0, 0, 0.30, 1100, 0),
    # The first mode's speeds, by pumping the notch.
    Mode(0.07, 8, 0.94, 0.4, 0, 0.45, 0, 0),
    Mode(0.06, 8, 0.90, 2.0, 3000, 0.40, 0, 0),
    Mode(0.055, 8, 0.96, 0, 0, 0.70, 700, 6),
    Mode(0.045, 5, 0.94, 0, 3500, 0.35, 0, 0),
    # The fourth's, likewise.
    Mode(0.04, 7, 0.82, 0.4, 0, 0.45, 0, 0),
    Mode(0.03, 8, 0.98, 0, 7000, 0.30, 0, 0),
    Mode(0.025, 5, 0.92, 0, 0, 0.60, 700, 6),
    Mode(0.015, 7, 0.84, 0, 4000, 0.30, 900, 0),
)


@dataclass(frozen=True)
class Drives:
    """What was planted for each run, and its state at each second as [seconds, runs]."""

    modes: Floats
    tonnage: Floats
    seconds: Floats
    distance: Floats
    speed: Floats
    notch: Floats
    aspect: Floats


def gradient(chainage: Floats) -> Floats:
    return np.asarray(0.004 * np.sin(chainage / 1100) + 0.002 * np.sin(chainage / 430 + 1))


def drive(rng: np.random.Generator, runs: int, is_up: bool, modes: tuple[Mode, ...] = MODES) -> Drives:
    table = np.array(modes)
    chosen = rng.choice(len(modes), runs, p=table[:, 0] / table[:, 0].sum())
    is_freak = rng.random(runs) < FREAK_SHARE
    _, start_notch, cruise, swing, coast_m, brake, early_m, undershoot = table[chosen].T * rng.normal(
        1, np.array([[0], [0.07], [0.025], [0.15], [0.08], [0.1], [0.15], [0.1]]), (8, runs)
    )
    start_notch, cruise = start_notch.round().clip(1, NOTCHES), cruise * LIMIT_MPS
    throat_speed, mass = THROAT_MPS * rng.normal(0.94, 0.03, runs), 1000 * rng.uniform(600, 2000, runs).round()
    drag, wander = rng.normal(1, 0.1, runs), rng.uniform(0, 2 * np.pi, runs)
    luck, signal_m = rng.random(runs), BLOCK_M * rng.integers(2, 7, runs)
    has_caution, wait = luck < CAUTION_SHARE + HELD_SHARE, (luck < HELD_SHARE) * rng.uniform(20, 150, runs)
    # A freak run wants another speed, and uses another notch, every kilometre.
    whims, whim_notches = rng.uniform(0.3, 1.1, (runs, 13)) * LIMIT_MPS, rng.integers(3, NOTCHES + 1, (runs, 13))

    distance, speed, notch = np.zeros((3, runs))
    is_pulling, has_slowed, seconds = np.ones(runs, bool), np.zeros(runs, bool), np.full(runs, _LONGEST_SECONDS - 1.0)
    history, each = [], np.arange(runs)
    for second in range(_LONGEST_SECONDS):
        left, km = LENGTH_M - distance, (distance // 1000).astype(np.int64).clip(max=12)
        slope = gradient(distance) if is_up else -gradient(left)
        resistance = GRAVITY * (slope + drag * (0.0013 + 4e-6 * speed**2))
        each_notch = np.minimum(POWER_W / speed.clip(1), MOST_FORCE_N) / NOTCHES / mass
        is_warned = has_caution & (distance > signal_m - BLOCK_M) & (distance < signal_m)
        must_stop = is_warned & (wait > 0)

        # The lowest speed ahead that it must brake for, and how far off that is.
        slow_m = np.where(has_slowed, 0, THROAT_M + early_m)
        goals = [(np.where(has_slowed, 0, throat_speed - undershoot), left - slow_m), (0 * left, left)]
        goals.append(
            (
                np.where(must_stop, 0, CAUTION_MPS),
                np.where(is_warned, signal_m - distance - np.where(must_stop, 30, 400), np.inf),
            )
        )
        needed = np.max([(speed**2 - goal**2) / (2 * way.clip(1)) for goal, way in goals], axis=0)
        has_slowed |= left < slow_m
        wanted = np.where(is_freak, whims[each, km], cruise * (1 + 0.012 * np.sin(distance / 900 + wander)))
        wanted = np.where(has_slowed, np.minimum(wanted, throat_speed), wanted)
        wanted = np.where(is_warned & (distance > signal_m - 700), np.minimum(wanted, CAUTION_MPS), wanted)

        most = np.where(is_freak, whim_notches[each, km], start_notch).clip(max=2 + second // 4)
        most = np.maximum(most, np.ceil((resistance + 0.02) / each_notch))
        steady = (resistance + 0.12 * (wanted - speed)) / each_notch
        steady = np.where(np.abs(steady - notch) > 0.8, steady.round(), notch).clip(0, most)
        is_pulling = (is_pulling | (speed < wanted - swing)) & (speed < wanted + swing / 2)
        is_coasting = ~is_freak & (left < coast_m) & (speed > 0.75 * throat_speed)
        power = np.where(is_coasting, 0, np.where((swing > 0) & ~has_slowed, most * is_pulling, steady))
        is_braking = needed > np.where(notch < 0, 0.5, 1) * brake
        retarding = np.where(
            is_braking,
            needed - resistance,
            np.where(speed > np.where(is_coasting, LIMIT_MPS, wanted + swing) + 1, 0.15, 0),
        )
        notch = np.where(retarding > 0, -(retarding / FULL_BRAKE_MPS2 * NOTCHES).round().clip(1, NOTCHES), power)
        is_held, has_arrived = must_stop & (signal_m - distance < 45) & (speed < 1), (left < 4) & (speed < 1)
        wait -= is_held
        seconds = np.where(has_arrived, np.minimum(seconds, second), seconds)
        is_standing = is_held | has_arrived
        notch, speed = np.where(is_standing, -4, notch), speed * ~is_standing
        aspect = np.where(is_warned | (left < BLOCK_M), 1 + (must_stop & (signal_m - distance < 300)), 0)
        history.append(np.array([distance, speed, notch, aspect], np.float32))
        if has_arrived.all():
            break
        force = notch * np.where(notch > 0, each_notch, FULL_BRAKE_MPS2 / NOTCHES)
        earlier, speed = speed, (speed + (force - resistance) / 1.06).clip(0) * ~is_standing
        distance = distance + (earlier + speed) / 2
    return Drives(np.where(is_freak, FREAK, chosen), mass / 1000, seconds, *np.stack(history, axis=1))
