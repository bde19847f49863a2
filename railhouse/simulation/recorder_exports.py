"""Event recorders' files: a row whenever something changes, with the errors that real ones have."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from railhouse.simulation import network, rides
from railhouse.simulation.card_exports import LAST_DAY
from railhouse.simulation.driving import ASPECTS, FREAK, LENGTH_M, LIMIT_MPS, MODES, Drives, Mode, drive
from railhouse.simulation.formats import parquet, plain_csv

VEHICLES, DRIVERS, RUNS_A_FILE = 8, 40, 2000
SCHEDULED_SECONDS = 690
SECTIONS = {"outward": (0, LENGTH_M), "homeward": (LENGTH_M, 0)}
_HOURS_APART = 7.3


@dataclass
class Timetable:
    """Each vehicle has a run every few hours. With one section, the way back is not recorded."""

    seed: int
    runs: int
    sections: tuple[str, ...] = ("outward",)
    labelled_share: float = 0
    modes: tuple[Mode, ...] = MODES
    # Filled as the files are made: vehicle_id, section_id, recorded_at (in mid-run), running_seconds and label.
    truth: list[pa.Table] = field(default_factory=list)

    def files(self) -> Iterator[tuple[str, bytes]]:
        lines = [
            f"{name},{rides.LINE_ID},{SECTIONS[name][0]},{SECTIONS[name][1]},{LIMIT_MPS},{SCHEDULED_SECONDS}"
            for name in self.sections
        ]
        header = "section_id,line_id,from_m,to_m,speed_limit_mps,scheduled_seconds"
        yield "line_sections/sections.csv", "\n".join([header, *lines, ""]).encode()
        for way, section in enumerate(self.sections):
            for first in range(0, self.runs, RUNS_A_FILE):
                rng = np.random.default_rng([self.seed, 8, way, first])
                numbers = np.arange(first, min(first + RUNS_A_FILE, self.runs))
                rows = self._recorded(rng, drive(rng, len(numbers), section == "outward", self.modes), numbers, way)
                name = f"recorder_events/{section}-{first // RUNS_A_FILE + 1}"
                yield (f"{name}.parquet", parquet(rows)) if way else (f"{name}.csv", plain_csv(rows))
        if self.labelled_share:
            truth = pa.concat_tables(self.truth).drop_columns("running_seconds")
            is_labelled = np.random.default_rng([self.seed, 9]).random(len(truth)) < self.labelled_share
            yield "run_labels/labels.csv", plain_csv(truth.filter(is_labelled))

    def _recorded(self, rng: np.random.Generator, drives: Drives, numbers: np.ndarray, way: int) -> pa.Table:
        section, count = self.sections[way], len(numbers)
        last = (LAST_DAY - np.datetime64("1970-01-01")).astype(np.int64) * 86_400 + 12 * 3600
        starts = (last - 3600 * (numbers // VEHICLES * _HOURS_APART - 2 * way) + rng.uniform(0, 3000, count)).astype(
            np.int64
        )
        vehicles = np.array([network.vehicle_id(number) for number in range(VEHICLES)])[numbers % VEHICLES]

        def moments(seconds: np.ndarray) -> pa.Array:
            return pa.array(seconds.astype(np.int64), pa.timestamp("s", "UTC"))

        labels = np.where(drives.modes == FREAK, "freak", np.char.add("mode ", (drives.modes + 1).astype(str)))
        known = {"vehicle_id": vehicles, "section_id": [section] * count, "recorded_at": moments(starts + 200)}
        self.truth.append(pa.table(known | {"running_seconds": drives.seconds, "label": labels}))

        kmh, ticks = (3.6 * drives.speed).round(), np.arange(len(drives.speed))[:, None]
        has_changed = np.diff([kmh, drives.notch, drives.aspect], axis=1, prepend=np.nan).any(axis=0)
        run, second = np.nonzero(
            ((has_changed | (ticks % 30 == 0) | (ticks == drives.seconds)) & (ticks <= drives.seconds)).T
        )
        # Recorders write some rows twice.
        rows = np.repeat(np.arange(len(run)), 1 + (rng.random(len(run)) < 0.01))
        run, second = run[rows], second[rows]
        odometer = drives.distance[second, run] * rng.normal(1, 0.003, count)[run] + rng.normal(0, 10, count)[run]
        odometer += rng.normal(0, 3000, len(run)) * (rng.random(len(run)) < 0.0005)
        speed = np.where(rng.random(len(run)) < 0.0005, 255, kmh[second, run]) / 3.6
        notch = drives.notch[second, run].astype(np.int64)
        # One clock in 300 runs at a quarter of its pace.
        pace = np.where(rng.random(count) < 1 / 300, 0.25, 1)[run]
        # Each driver leans to some of the modes.
        drivers = np.where(
            rng.random(count) < 0.7, 3 * drives.modes + rng.integers(0, 3, count), rng.integers(0, DRIVERS, count)
        )
        return pa.table(
            {
                "vehicle_id": vehicles[run],
                "recorded_at": moments(starts[run] + pace * second),
                "line_id": pa.repeat(rides.LINE_ID, len(run)),
                "chainage_m": (odometer if section == "outward" else LENGTH_M - odometer).round(),
                "speed_mps": speed.astype(np.float64).round(2),
                "notch": notch,
                "signal_aspect": ASPECTS[drives.aspect[second, run].astype(np.int64)],
                "brake_pipe_kpa": 500 + 18 * notch.clip(max=0),
                "driver_id": np.char.add("D", (7000 + drivers % DRIVERS).astype(str))[run],
                "tonnage_t": drives.tonnage[run],
            }
        )
