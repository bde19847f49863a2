"""The registered model, sample by sample. Advisory: no substitute for certified measurement."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from railhouse.errors import RailhouseError
from railhouse.landing.signals import channel_name
from railhouse.learning.model import Model
from railhouse.learning.registry import Registry
from railhouse.safety.inputs import Doubt
from railhouse.safety.recordings import GEOMETRY, Survey
from railhouse.safety.stream import Stream
from railhouse.safety.tasks import monitor_of
from railhouse.workspace import Workspace


class Estimate(NamedTuple):
    estimate: float
    lower_bound: float
    upper_bound: float


class Forecast(NamedTuple):
    peak_forecast: float
    upper_bound: float


@dataclass(frozen=True)
class Reading:
    """By measure. `forecasts` is empty except at the first sample of every 5 m."""

    estimates: dict[str, Estimate]
    forecasts: dict[str, Forecast]
    # Why none of this can be relied on, or None.
    doubt: str | None
    forecast_doubt: str | None


class LiveRun:
    """One run. `geometry` has the columns of `track_geometry` for its line, as a dict, DataFrame or Arrow table."""

    def __init__(
        self,
        home: str | Path | None = None,
        geometry: Any = None,
        direction: Literal["up", "down"] = "up",
        model_id: str | None = None,
    ) -> None:
        workspace = Workspace.find(Path(home) if home else None)
        issues = Registry(workspace).latest_issues()
        model_id = model_id or next((each.model_id for each in issues if each.task == "safety"), None)
        if not model_id:
            raise RailhouseError("No safety model serves in this workspace. Add measured runs and `railhouse build`.")
        if direction not in ("up", "down"):
            raise RailhouseError(f"The direction is '{direction}'; choose up or down.")
        names = set(getattr(geometry, "column_names", () if geometry is None else geometry))
        if names and "chainage_m" not in names:
            raise RailhouseError("The geometry has no chainage_m.")
        survey = Survey({name: geometry[name] for name in names & {"chainage_m", *GEOMETRY}}, direction == "down")
        if (model := Model.named(model_id, workspace)).run.task != "safety":
            raise RailhouseError(f"{model_id} is not a safety model.")
        monitor = monitor_of(model)
        self.model_id, self.channels, self.measures = model_id, monitor.inputs_.channels, monitor.measures
        self._stream, self._sign = Stream(monitor, survey), -1 if direction == "down" else 1
        self._inputs, self._before = monitor.inputs_, -math.inf
        self._last: Reading | None = None

    def step(self, chainage_m: float, speed_mps: float | None, accelerations: Mapping[str, float | None]) -> Reading:
        """A channel that is left out counts as dead. Names that the model does not use are ignored."""
        position = self._sign * float(chainage_m)
        if self._last and position == self._stream.position:
            return replace(self._last, forecasts={})
        # Only the sample before the last is trusted, so that one wild chainage does not end the run.
        if not (math.isfinite(position) and position > min(self._before, self._stream.position)):
            raise RailhouseError(f"Chainage {chainage_m} is not beyond the last samples in this run's direction.")
        self._before = self._stream.position
        named = {channel_name(name): value for name, value in accelerations.items()}
        reading = np.array([[speed_mps and abs(speed_mps), *map(named.get, self.channels)]], np.float64)
        results = self._stream.extend(np.array([position]), self._inputs.without_wild(reading))
        values = zip(self.measures, results.estimates[0].tolist(), results.margins[0].tolist(), strict=True)
        peaks = zip(self.measures, results.peaks[0].tolist(), results.peak_bounds[0].tolist(), strict=True)
        self._last = Reading(
            {name: Estimate(value, value - margin, value + margin) for name, value, margin in values},
            {name: Forecast(peak, bound) for name, peak, bound in peaks if math.isfinite(peak)},
            Doubt(int(results.doubts[0])).words,
            Doubt(int(results.peak_doubts[0])).words,
        )
        return self._last
