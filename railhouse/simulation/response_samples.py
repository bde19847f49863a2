"""Simulated runs as examples to learn from, without a warehouse."""

import numpy as np

from railhouse.safety.recordings import GEOMETRY, Recording, Samples, Survey
from railhouse.simulation.population import Floats
from railhouse.simulation.response_exports import responses
from railhouse.simulation.running_gear import STATIC_LOAD, Rails

SURVEY_NOISE_MM = np.array([0.1, 0.1, 0.1, 0.1, 0, 0])


def simulated_samples(rng: np.random.Generator, rails: Rails, speeds: Floats) -> Samples:
    runs, static_kn = responses(rng, rails, speeds), STATIC_LOAD / 1000
    shapes = 1000 * np.array(list(vars(rails).values()))
    surveyed = dict(zip(GEOMETRY, rng.normal(shapes, SURVEY_NOISE_MM[:, None]), strict=True))
    survey, measured = Survey(surveyed | {"chainage_m": runs[0]["chainage_m"]}), []
    channels = [name for name in runs[0] if name.startswith("acc_")]
    for run in runs:
        lateral, loads = (np.column_stack([run[f"{force}_left_kn"], run[f"{force}_right_kn"]]) for force in "yq")
        values = np.column_stack([lateral / loads.clip(static_kn / 20), 1 - loads / static_kn, lateral @ [1, -1]])
        measured.append(
            (Recording(run["chainage_m"], run["speed_mps"], {name: run[name] for name in channels}, survey), values)
        )
    return Samples.of(measured, channels, 50)
