"""A built warehouse against the simulated line's truth."""

from dataclasses import dataclass

import duckdb
import numpy as np

from railhouse.simulation.population import Floats
from railhouse.simulation.track_exports import Railway

# A step that counts changed roughness by at least this factor, and has this many passes on either side.
STEP, PASSES = 1.4, 4
DAYS_OUT = 10


def position_errors(build: duckdb.DuckDBPyConnection, railway: Railway) -> dict[str, Floats]:
    """In each second of movement, how far ahead of the truth the vibration is placed."""
    errors: dict[str, list[Floats]] = {"refined": [], "ICP and smoothing alone": []}
    for pass_id, seconds, refined, velocities, started, by_gps in build.sql("""
        select pass_id, seconds, starts_m, velocities, started, chainage
        from learned.aligned_legs join intermediate.int_legs using (history_hash)
    """).fetchall():
        true, is_moving = np.interp(seconds, *railway.truth[pass_id]), np.abs(velocities) > 2
        for own, placed in zip(
            errors.values(), (refined, np.interp(seconds, started + np.arange(len(by_gps)), by_gps)), strict=True
        ):
            own.append(((placed - true) * np.sign(velocities))[is_moving])
    return {name: np.concatenate(own) for name, own in errors.items()}


@dataclass(frozen=True)
class ChangeScores:
    steps: int
    found: int
    false_changes: int
    # Of track in one direction.
    km_years: float


def change_scores(published: duckdb.DuckDBPyConnection, railway: Railway) -> ChangeScores:
    changes = published.sql(
        "select direction, from_m, to_m, changed_on, change from track.fct_track_changes"
    ).fetchall()
    margin, steps, found, explained = PASSES * railway.days_a_pass, 0, 0, set[int]()
    for direction, events in railway.events.items():
        for event in events:
            own = {
                number
                for number, (way, from_m, to_m, day, change) in enumerate(changes)
                if (way, change) == (direction, "worse" if event.factor > 1 else "better")
                and event.factor != 1
                and from_m < event.to_m
                and to_m > event.from_m
                and abs((day - railway.first_day.item()).days - event.day) <= DAYS_OUT
            }
            explained |= own
            if not 1 / STEP < event.factor < STEP and margin <= event.day < railway.days - margin:
                steps, found = steps + 1, found + bool(own)
    return ChangeScores(steps, found, len(changes) - len(explained), 2 * railway.metres / 1000 * railway.days / 365)
