"""What the track domain learns, and every method for it."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from railhouse.learning import metrics
from railhouse.learning.calibration import Calibrated
from railhouse.learning.classifiers import Boosted, Classifier, Logistic
from railhouse.learning.examples import Examples
from railhouse.learning.persistence import nested, packed, unnested, unpacked
from railhouse.learning.task import Array, Method, Task
from railhouse.track.profiles import SectionExamples

FEWEST_SITES = 3
_CORE = ("now", "mean_1", "mean_3", "hot_spot", "trend_1", "trend_3")
_DETAIL = ("lately", "rise", "trend", "worst_1", "worst_3", "mean_6", "worst_6", "before_work", "regained")
CORE, DETAIL = ([f"{name}_{axis}" for name in names for axis in "zy"] for names in (_CORE, _DETAIL))
TREES = {"max_depth": 3, "eta": 0.1, "min_child_weight": 20, "subsample": 0.7, "colsample_bynode": 0.4, "lambda": 30}


def _worked_sites(examples: Examples) -> int:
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
            if _worked_sites(own) >= FEWEST_SITES:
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


def _objection(examples: Examples) -> str | None:
    if (sites := _worked_sites(examples)) < FEWEST_SITES:
        return f"logged work has followed passes at {sites} sites of 250 m, and {FEWEST_SITES} are needed"
    return "every section was always due, so there is nothing to tell apart" if examples.labels.all() else None


def _method(make: Callable[[int], Classifier]) -> Method:
    return Method(lambda seed: ForEachWorkType(lambda: make(seed)))


def _site_classifiers(_: int) -> Classifier:
    from railhouse.track.energy_classifier import SiteClassifiers

    return SiteClassifiers()


def need_task(horizon_days: int) -> Task:
    features = [*CORE, *DETAIL, "days_since_work"]
    return Task(
        name="need",
        horizon_days=horizon_days,
        rungs={
            "roughest_now": _method(lambda _: Logistic(["now_z"], 2)),
            "energy_knn": _method(_site_classifiers),
            "railhouse": _method(lambda seed: Boosted(features, 2, seed, 20, Logistic(CORE, 2, 3), **TREES)),
        },
        metrics=[metrics.PR_AUC, metrics.AUC, metrics.LOG_LOSS, metrics.CALIBRATION_ERROR],
        watched=["now_z", "now_y"],
        objection=_objection,
        test_share=0.3,
    )
