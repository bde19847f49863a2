"""What the track domain learns, and every method for it."""

from collections.abc import Callable

from railhouse.learning import metrics
from railhouse.learning.classifiers import Boosted, Classifier, Logistic
from railhouse.learning.examples import Examples
from railhouse.learning.task import Method, Task
from railhouse.track.work_types import FEWEST_SITES, ForEachWorkType, worked_sites

_CORE = ("now", "mean_1", "mean_3", "hot_spot", "trend_1", "trend_3")
_DETAIL = ("lately", "rise", "trend", "worst_1", "worst_3", "mean_6", "worst_6", "before_work", "regained")
CORE, DETAIL = ([f"{name}_{axis}" for name in names for axis in "zy"] for names in (_CORE, _DETAIL))
TREES = {"max_depth": 3, "eta": 0.1, "min_child_weight": 20, "subsample": 0.7, "colsample_bynode": 0.4, "lambda": 30}


def _objection(examples: Examples) -> str | None:
    if (sites := worked_sites(examples)) < FEWEST_SITES:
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
