"""What the equipment domain learns, and every method for it."""

from functools import partial

from railhouse.equipment.alerts import Depot
from railhouse.equipment.sizes import Sizes, sizes_of
from railhouse.learning import metrics
from railhouse.learning.examples import Examples
from railhouse.learning.task import Estimator, Method, Task
from railhouse.settings import Settings

FEWEST_EPISODES = 8


def depot_of(settings: Settings) -> Depot:
    own = settings.equipment
    return Depot(own.depot_slots, own.alert_min_probability, own.fault_horizon_days)


def _objection(examples: Examples) -> str | None:
    if (episodes := int(examples.columns["faults_tomorrow"].sum())) < FEWEST_EPISODES:
        return f"there are {episodes} past episodes to learn from, and {FEWEST_EPISODES} are needed"
    return "every past week had a fault, so there is nothing to tell apart" if examples.labels.all() else None


def _faulted_recently(_: int) -> Estimator:
    from railhouse.equipment.methods import FaultedRecently

    return FaultedRecently()


def _detector(sizes: Sizes, seed: int) -> Estimator:
    from railhouse.equipment.methods import DetectorAsForecast

    return DetectorAsForecast(sizes, seed)


def _precursors(horizon_days: int, seed: int) -> Estimator:
    from railhouse.equipment.methods import Precursors

    return Precursors(horizon_days, seed)


def fault_task(settings: Settings) -> Task:
    horizon_days = settings.equipment.fault_horizon_days
    return Task(
        name="fault",
        horizon_days=horizon_days,
        rungs={
            "faulted_recently": Method(_faulted_recently),
            "cgan_xgboost": Method(partial(_detector, sizes_of(settings))),
            "railhouse": Method(partial(_precursors, horizon_days)),
        },
        metrics=[
            metrics.PR_AUC,
            *depot_of(settings).metrics(),
            metrics.AUC,
            metrics.LOG_LOSS,
            metrics.CALIBRATION_ERROR,
        ],
        watched=["has_recent_fault", "days_since_record", "signals_missing"],
        objection=_objection,
        test_share=0.3,
    )
