"""A run's samples and the geometry under them. A position is chainage, negated for a run down the line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from railhouse.learning.examples import Examples
from railhouse.learning.task import Array
from railhouse.safety.series import peaks_ahead, recent_max

MEASURES = ("yq_left", "yq_right", "unloading_left", "unloading_right", "lateral_force_kn")
# Each with what running down the line multiplies it by, since left and right change places.
GEOMETRY = {
    "level_mm": 1,
    "alignment_mm": -1,
    "cross_level_mm": -1,
    "gauge_mm": 1,
    "curvature_per_km": -1,
    "cant_mm": -1,
}
NOMINAL_GAUGES_MM = np.array([0, 600, 750, 762, 891, 914, 1000, 1067, 1372, 1435, 1520, 1600, 1668, 1676])
# A survey with no sample for this long, and for five of its usual steps, has a gap.
SURVEY_GAP_M = 2.0
PLACE_M = 50
STUCK_SAMPLES = 200


class Survey:
    """Geometry at any step. Each column may have gaps of its own."""

    def __init__(self, columns: Mapping[str, Array], is_down: bool = False) -> None:
        self.is_down = is_down
        self._curves: dict[str, tuple[Array, Array, Array]] = {}
        positions = np.asarray(columns.get("chainage_m", ()), np.float64) * (-1 if is_down else 1)
        order = np.argsort(positions, kind="stable")
        for name in GEOMETRY.keys() & columns.keys():
            values = np.asarray(columns[name], np.float64)[order] * (GEOMETRY[name] if is_down else 1)
            places, values = positions[order][np.isfinite(values)], values[np.isfinite(values)]
            if len(values) > 1:
                if name == "gauge_mm":
                    values -= NOMINAL_GAUGES_MM[np.abs(NOMINAL_GAUGES_MM - np.median(values)).argmin()]
                steps = np.diff(places)
                is_bridged = steps <= max(SURVEY_GAP_M, 5 * np.median(steps))
                self._curves[name] = places, values, np.concatenate([[False], is_bridged, [False]])

    def at(self, positions: Array, names: Sequence[str]) -> tuple[Array, Array]:
        """The values, bridging any gap, and where each was really surveyed."""
        values, is_known = np.zeros((len(positions), len(names))), np.zeros((len(positions), len(names)), bool)
        for column, name in enumerate(names):
            if name in self._curves:
                places, curve, is_bridged = self._curves[name]
                values[:, column] = np.interp(positions, places, curve)
                is_known[:, column] = is_bridged[np.searchsorted(places, positions, "right")]
        return values, is_known


@dataclass(frozen=True)
class Recording:
    """In the order of travel. NaN is not recorded."""

    positions: Array
    speeds: Array
    channels: Mapping[str, Array]
    survey: Survey

    def matrix(self, names: Sequence[str]) -> Array:
        absent = np.full(len(self.positions), np.nan)
        return np.array([self.channels.get(name, absent) for name in names]).reshape(len(names), len(absent)).T


@dataclass(frozen=True)
class Samples(Examples):
    """Each is a `row` of a `recording`, and its label has every measure. Its `unit` is its 50 m of track."""

    recordings: Sequence[Recording] = ()
    # The channels to learn from.
    channels: Sequence[str] = ()
    # The usual sampling step of the runs that have no measures, and whether it varies, as when they sample by time.
    service_step: float | None = None
    is_service_uneven: bool = False

    @classmethod
    def of(cls, measured: Sequence[tuple[Recording, Array]], channels: Sequence[str], horizon_m: float) -> "Samples":
        """From recordings, each with every measure for every sample."""
        parts = []
        for number, (recording, given) in enumerate(measured):
            values = _without_stuck(given)
            rows = np.flatnonzero(np.isfinite(values).any(axis=1))
            labels = np.stack([values, peaks_ahead(recording.positions, values, horizon_m)], axis=2)
            chainage = recording.positions[rows] * (-1 if recording.survey.is_down else 1)
            parts.append(
                (np.full(len(rows), number), rows, chainage, (chainage // PLACE_M).astype(np.int64), labels[rows])
            )
        columns = map(np.concatenate, zip(*parts, strict=True))
        names = ("recording", "row", "chainage_m", "unit", "label")
        return cls(dict(zip(names, columns, strict=True)), None, [recording for recording, _ in measured], channels)

    def by_recording(self) -> list[tuple[Recording, Array, Array]]:
        """Each recording that has any of these samples, which they are, and their rows in it."""
        own = [np.flatnonzero(self.columns["recording"] == number) for number in range(len(self.recordings))]
        pairs = zip(self.recordings, own, strict=True)
        return [(recording, mine, self.columns["row"][mine]) for recording, mine in pairs if len(mine)]


def _without_stuck(values: Array) -> Array:
    """A dead wheelset repeats one value, which must not be learned."""
    if len(values) <= STUCK_SAMPLES:
        return values
    has_moved = recent_max(np.diff(values, axis=0) != 0, STUCK_SAMPLES)
    return np.where(recent_max(np.pad(~has_moved, [(STUCK_SAMPLES,) * 2, (0, 0)]), STUCK_SAMPLES + 1), np.nan, values)
