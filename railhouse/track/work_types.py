"""One calibrated classifier for each type of work."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from railhouse.learning import metrics
from railhouse.learning.calibration import Calibrated
from railhouse.learning.classifiers import Classifier
from railhouse.learning.examples import Examples
from railhouse.learning.persistence import nested, packed, unnested, unpacked
from railhouse.learning.task import Array
from railhouse.track.profiles import SectionExamples

FEWEST_SITES = 3


def worked_sites(examples: Examples) -> int:
    return len(np.unique(examples.units[examples.labels == 1]))


class ForEachWorkType:
    """A type that was done at too few sites has only its rate. One that was never logged has no forecast."""

    def __init__(self, make: Callable[[], Classifier]) -> None:
        self.make = make
        self.estimators_: dict[str, Array] = {}

    def fit(self, examples: SectionExamples, labels: Array) -> Self:
        types, estimators = dict[str, dict[str, Any]](), list[Calibrated]()
        for number in np.unique(examples.columns["type"]):
            own = examples[examples.columns["type"] == number]
            types[examples.work_types[number]] = {"rate": (own.labels.sum() + 0.5) / (len(own) + 1), "number": None}
            if worked_sites(own) >= FEWEST_SITES:
                types[examples.work_types[number]]["number"] = len(estimators)
                estimators.append(Calibrated(self.make).fit(own, own.labels))
        self.types_, self.estimators_ = packed(types), nested(estimators)
        return self

    def forecast(self, examples: SectionExamples) -> Array:
        chance, types = np.full(len(examples), np.nan), unpacked(self.types_)
        for number, name in enumerate(examples.work_types):
            if name in types and (rows := examples.columns["type"] == number).any():
                chance[rows] = types[name]["rate"]
                if types[name]["number"] is not None:
                    estimator = unnested(self.estimators_, types[name]["number"], Calibrated(self.make))
                    chance[rows] = estimator.forecast(examples[rows])[:, 1]
        return metrics.from_probability(chance)
