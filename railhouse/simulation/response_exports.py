"""Runs over the line after its last survey: a few with instrumented wheelsets, and others with accelerations alone."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from railhouse.simulation import network, rides
from railhouse.simulation.formats import parquet, plain_csv
from railhouse.simulation.permanent_way import STEP_M
from railhouse.simulation.population import Floats
from railhouse.simulation.running_gear import STATIC_LOAD, Rails, ride

# Test runs span the speeds of service, and go a tenth beyond.
TEST_SPEEDS, SERVICE_SPEEDS = (27, 31, 35), (29, 30, 31, 32)
NOISE_MPS2, NOISE_KN = 0.03, 0.2


def responses(rng: np.random.Generator, rails: Rails, speeds: Floats) -> list[dict[str, Floats]]:
    """Each run's columns, wheel forces included. Chainage is the survey's, as if the run were matched to it."""
    chainage = np.arange(len(rails.level)) * STEP_M
    varying = speeds[:, None] * (1 + 0.03 * np.sin(chainage / 300 + 6 * rng.random((len(speeds), 1))))
    columns = ride(rails, varying, np.exp(rng.normal(0, 0.04, len(speeds))))
    return [
        {"chainage_m": chainage, "speed_mps": speed.round(2)}
        | {
            name: (values[run] + rng.normal(0, NOISE_KN if name.endswith("kn") else NOISE_MPS2, len(speed))).round(3)
            for name, values in columns.items()
        }
        for run, speed in enumerate(varying)
    ]


def response_files(seed: int, surveyed_on: np.datetime64, rails: Rails, metres: int) -> Iterator[tuple[str, bytes]]:
    rails = replace(rails, **{name: values[: int(metres / STEP_M)] for name, values in vars(rails).items()})
    runs = responses(np.random.default_rng([seed, 7]), rails, np.array([*TEST_SPEEDS, *SERVICE_SPEEDS], np.float64))
    for number, columns in enumerate(runs):
        is_test, samples = number < len(TEST_SPEEDS), len(rails.level)
        run_id = f"{'test' if is_test else 'service'}-{number + 1}"
        constants = {
            "run_id": run_id,
            "line_id": rides.LINE_ID,
            "run_on": str(surveyed_on + (1 if is_test else 2 * number)),
            "vehicle_id": network.vehicle_id(0 if is_test else number - len(TEST_SPEEDS)),
        } | ({"static_load_kn": round(STATIC_LOAD / 1000, 2)} if is_test else {})
        if not is_test:
            columns = {name: values for name, values in columns.items() if not name.endswith("kn")}
        if number == len(runs) - 1:
            # A sensor's cable parts.
            columns["acc_axle_y"][2 * samples // 3 :] = 0
        rows = pa.table({name: pa.repeat(value, samples) for name, value in constants.items()} | columns)
        yield (
            (f"vehicle_responses/{run_id}.csv", plain_csv(rows))
            if is_test
            else (f"vehicle_responses/{run_id}.parquet", parquet(rows))
        )
