"""Safety in simulated flange contact."""

from dataclasses import replace

import numpy as np

from railhouse.learning.backtest import score
from railhouse.learning.training import fitted
from railhouse.safety.tasks import safety_task
from railhouse.simulation.response_samples import simulated_samples
from railhouse.simulation.track_exports import Railway


def run(seed: int = 7) -> None:
    """Learned on smooth, nearly straight track, where flanges hardly touch, and tested where they often do."""
    parts = []
    for own_seed, roughness in ((seed, 0.5), (seed + 1, 1.1)):
        railway = Railway(own_seed, 1400, days=21, days_a_pass=100)
        list(railway.files())
        (rails,) = railway.surveyed.values()
        rails = replace(
            rails, alignment=roughness * rails.alignment, curvature=rails.curvature / 5, cant=rails.cant / 5
        )
        parts.append(simulated_samples(np.random.default_rng(own_seed), rails, np.linspace(27, 33, 5)))
    task, (past, test) = safety_task(50), parts
    for method in ("mean", "dnn", "railhouse"):
        forecasts = fitted(task, method, past, 0).forecast(test)
        scores = [each for each in score(method, "", task.metrics, test, forecasts) if each.metric.endswith("yq_left")]
        print(method, *(f"{each.metric} {each.value:.3f}" for each in scores), sep="; ")
