"""What a cab's recorder logs: 57 signals on two channels, from the state of its equipment."""

import numpy as np
import pyarrow as pa

from railhouse.simulation.fleet import FAULT_TYPES, Life, wandering
from railhouse.simulation.population import Floats

UNITS = ("psu", "vc", "dmi", "link", "btm", "stm", "sdu", "antenna")
# Each unit's analogue signals: name, usual value, noise, and decimals.
ANALOGUE = (("temp_c", 38, 2.0, 1), ("supply_v", 24, 0.2, 2), ("level_db", -40, 1.5, 1))
# How each unit shows wear at its worst. Shifts are in units of the noise.
SHIFTS = {"psu_supply_v": -1.2, "psu_temp_c": 0.6, "stm_level_db": -1.2, "dmi_temp_c": 0.9}
SPREADS = {"sdu_level_db": 0.8, "btm_level_db": 0.5}
COUNTS = {"link_retries": 1.5, "vc_retries": 1.0}
RARE_STATES = {"btm_state": 0.06, "stm_state": 0.03, "vc_state": 0.05}
DROPOUTS = {"link_level_db": 0.05}
MODES = np.array(["FS", "OS", "SH", "SB"])
FIRST_HOUR, HOURS = 6, 16
NEW_SIGNAL = "gnss_satellites"


def log(
    rng: np.random.Generator, life: Life, cab: int, first_day: np.datetime64, instants_a_day: int, weather: Floats
) -> pa.Table:
    days = len(weather)
    day, slot = np.divmod(np.arange(2 * days * instants_a_day) // 2, instants_a_day)
    count, step = len(day), 3600 * HOURS // instants_a_day
    fault = np.full(count, -1)
    for fault_day, unit in zip(life.day[life.cab == cab], life.unit[life.cab == cab], strict=True):
        start = 2 * (fault_day * instants_a_day + rng.integers(instants_a_day - 5))
        fault[start : start + rng.integers(2, 9)] = unit

    ambient = weather[day] + 4 * np.sin(np.pi * slot / instants_a_day)
    signals: dict[str, object] = {
        "speed_kmh": np.repeat(rng.beta(2, 1.5, count // 2) * 250 * (rng.random(count // 2) > 0.15), 2).round(1),
        "ambient_temp_c": (ambient + rng.normal(0, 0.5, count)).round(1),
        "brake_pipe_kpa": rng.normal(590, 12, count).round().astype(np.int64),
        "action_mode": MODES[rng.choice(4, count, p=[0.85, 0.05, 0.03, 0.07])],
    }
    for index, unit in enumerate(UNITS):
        signals |= _unit(rng, unit, life.wear[cab, day, index], fault == index, wandering(rng, days, 5)[day], ambient)
    signals |= {f"contact_di{number}": (rng.random(count) < rng.beta(2, 5)).astype(np.int8) for number in range(12)}
    signals[NEW_SIGNAL] = rng.binomial(14, 0.7, count)
    seconds = 86_400 * day + 3600 * FIRST_HOUR + step * slot + rng.integers(min(step, 60))
    known = {
        "recorded_at": first_day + seconds.astype("timedelta64[s]"),
        "channel": pa.array(["A", "B"]).take(np.arange(count) % 2),
        "fault_type": pa.array(FAULT_TYPES).take(pa.array(fault, mask=fault < 0)),
    }
    return pa.table(known | signals)


def _unit(
    rng: np.random.Generator, unit: str, wear: Floats, is_faulty: np.ndarray, drift: Floats, ambient: Floats
) -> dict[str, object]:
    count, signals = len(wear), dict[str, object]()
    for index, (suffix, usual, noise, decimals) in enumerate(ANALOGUE):
        name = f"{unit}_{suffix}"
        scatter = rng.normal(size=count) * (1 + SPREADS.get(name, 0) * wear + is_faulty)
        level = rng.normal() + 0.2 * drift[:, index] + SHIFTS.get(name, 0) * (wear + 1.5 * is_faulty) + scatter
        values = usual + noise * level + (0.1 * ambient if suffix == "temp_c" else 0)
        signals[name] = pa.array(values.round(decimals), mask=rng.random(count) < 0.001 + DROPOUTS.get(name, 0) * wear)
    retries = 0.5 * np.exp(0.3 * rng.normal() + 0.15 * drift[:, 3])
    signals[f"{unit}_retries"] = rng.poisson(retries * (1 + COUNTS.get(f"{unit}_retries", 0) * wear + 4 * is_faulty))
    rare = 0.005 * np.exp(0.5 * rng.normal() + 0.3 * drift[:, 4]) + RARE_STATES.get(f"{unit}_state", 0) * wear
    states = np.where(rng.random(count) < rare, 3, rng.choice(3, count, p=[0.8, 0.15, 0.05]))
    signals[f"{unit}_state"] = np.where(rng.random(count) < np.where(is_faulty, 0.7, 0.0005), 7, states)
    return signals
