"""A line's recordings, surveys and work log over a year and a half, and the truth behind them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from railhouse.simulation import rides
from railhouse.simulation.card_exports import LAST_DAY
from railhouse.simulation.formats import parquet, plain_csv
from railhouse.simulation.permanent_way import WORK_TYPES, Event, Track, crosswise
from railhouse.simulation.population import Floats
from railhouse.simulation.running_gear import Rails

VEHICLES, SURVEY_DAYS = 4, 180
# A new timetable raises the line speed for the last third of the days.
SPEEDS_MPS = (24, 29)
# Metres of cant for each 1/m of curvature.
CANT_M2 = 70


@dataclass
class Railway:
    seed: int
    metres: int
    days: int = 540
    days_a_pass: int = 5
    hz: int = 100
    # Filled as the files are made: each direction's events, and each pass's true chainage by its sensor's clock.
    events: dict[str, list[Event]] = field(default_factory=dict)
    truth: dict[str, tuple[Floats, Floats]] = field(default_factory=dict)
    surveyed: dict[np.datetime64, Rails] = field(default_factory=dict)

    @property
    def first_day(self) -> np.datetime64:
        return LAST_DAY - self.days + 1

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Paths within the inbox, and their contents."""
        fleet = np.random.default_rng([self.seed, 3])
        vehicles = [rides.Vehicle.drawn(fleet, number) for number in range(VEHICLES)]
        yield "track_centrelines/network.geojson", self._ways(fleet)
        for number, direction in enumerate(("up", "down")):
            rng, track = (
                np.random.default_rng([self.seed, 4, number]),
                Track(np.random.default_rng([self.seed, 5, number]), self.metres),
            )
            fixes = []
            for day in range(self.days):
                track.advance_to(day)
                if (self.days - 1 - day) % self.days_a_pass == 0:
                    positions, samples = self._pass(rng, track, direction, vehicles[rng.integers(VEHICLES)])
                    fixes.append(positions)
                    yield f"accelerations/{samples['pass_id'][0]}.parquet", parquet(samples)
                if direction == "up" and (self.days - 1 - day) % SURVEY_DAYS == 20:
                    survey, self.surveyed[self.first_day + day] = _survey(rng, track, self.seed)
                    yield f"track_geometry/survey_{self.first_day + day}.csv", plain_csv(survey)
            yield f"vehicle_positions/{direction}.csv", plain_csv(pa.concat_tables(fixes))
            self.events[direction] = track.events
        yield "track_works/log.csv", self._work_log()

    def _pass(
        self, rng: np.random.Generator, track: Track, direction: str, vehicle: rides.Vehicle
    ) -> tuple[pa.Table, pa.Table]:
        day = self.first_day + track.day
        pass_id, start = (
            f"{day}-{direction}",
            (day - np.datetime64("1970-01-01")).astype(int) * 86_400 + rng.uniform(6, 20) * 3600,
        )
        ticks, chainage = rides.drive(rng, self.metres, direction == "up", SPEEDS_MPS[3 * track.day > 2 * self.days])
        sensor_start = start + vehicle.lag_seconds + rng.normal(0, 0.2)
        self.truth[pass_id] = (sensor_start + ticks, chainage)

        def rows(first: float, times: Floats, columns: dict[str, Floats]) -> pa.Table:
            moments = pa.array(((first + times) * 1e6).astype(np.int64), pa.timestamp("us", "UTC"))
            return pa.table({"pass_id": pa.repeat(pass_id, len(times)), "recorded_at": moments} | columns)

        positions = rows(start, *rides.fixes(rng, ticks, chainage, self.metres))
        samples = rows(
            sensor_start, *rides.accelerations(rng, vehicle, ticks, chainage, track.chainage, track.shapes(), self.hz)
        )
        return positions.append_column("vehicle_id", pa.repeat(vehicle.vehicle_id, len(positions))), samples

    def _ways(self, rng: np.random.Generator) -> bytes:
        """As a map has them: in pieces, in any order and direction after the first."""
        place = rides.in_degrees(*rides.centreline(np.append(np.arange(0.0, self.metres, 20), self.metres)))
        points = np.column_stack([place["longitude"], place["latitude"]]).tolist()
        first, *others = (points[start : start + 21] for start in range(0, len(points) - 1, 20))
        ways = [first, *(others[at][:: rng.choice([1, -1])] for at in rng.permutation(len(others)))]
        features = [
            {
                "type": "Feature",
                "properties": {"ref": rides.LINE_ID},
                "geometry": {"type": "LineString", "coordinates": way},
            }
            for way in ways
        ]
        return json.dumps({"type": "FeatureCollection", "features": features}).encode()

    def _work_log(self) -> bytes:
        lines = [
            f"{rides.LINE_ID},{_posted(event.from_m)},{_posted(event.to_m)},"
            f"{WORK_TYPES[event.kind].title()},{self.first_day + event.day},{direction}"
            for direction, events in self.events.items()
            for event in events
            if event.is_logged
        ]
        return "\n".join(["line_id,from_m,to_m,work_type,worked_on,direction", *lines, ""]).encode()


def _posted(chainage: float) -> str:
    return f"K{chainage // 1000:.0f}+{chainage % 1000:03.0f}"


def _survey(rng: np.random.Generator, track: Track, seed: int) -> tuple[pa.Table, Rails]:
    """What it recorded, and the truth by its odometer, which is out by some metres, and slips."""
    true = track.chainage + rng.normal(0, 4) + 2 * np.sin(track.chainage / 800 + 6 * rng.random())
    other = np.random.default_rng([seed, 6])
    level, alignment, cross_level, gauge = (
        np.interp(true, track.chainage, shape) for shape in (*track.shapes(), *crosswise(other, len(true)))
    )
    curvature = rides.curvature(true)

    def measured(shape: Floats, noise: np.random.Generator) -> Floats:
        return (1000 * shape + noise.normal(0, 0.1, len(true))).round(2)

    rows = {
        "line_id": pa.repeat(rides.LINE_ID, len(true)),
        "chainage_m": track.chainage,
        "level_mm": measured(level, rng),
        "alignment_mm": measured(alignment, rng),
        "cross_level_mm": measured(cross_level, other),
        "gauge_mm": measured(1.435 + gauge, other),
        "curvature_per_km": (1000 * curvature).round(4),
        "cant_mm": (1000 * CANT_M2 * curvature).round(1),
    }
    return pa.table(rows), Rails(level, alignment, cross_level, gauge, curvature, CANT_M2 * curvature)
