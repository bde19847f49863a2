"""What the equipment domain learns, and every method for it."""

from railhouse.equipment.alerts import Depot
from railhouse.equipment.detection import Sizes
from railhouse.equipment.methods import DetectorAsForecast, FaultedRecently, Precursors
from railhouse.learning import metrics
from railhouse.learning.examples import Examples
from railhouse.learning.task import Method, Task
from railhouse.settings import Settings

FEWEST_EPISODES = 8


def sizes_of(settings: Settings) -> Sizes:
    sizes = {"quick": (30_000, 60, 20), "paper": (442_000, 500, 40)}[settings.learning.preset]
    return Sizes(*sizes, settings.equipment.augmented_ratio)


def depot_of(settings: Settings) -> Depot:
    own = settings.equipment
    return Depot(own.depot_slots, own.alert_min_probability, own.fault_horizon_days)


def _objection(examples: Examples) -> str | None:
    if (episodes := int(examples.columns["faults_tomorrow"].sum())) < FEWEST_EPISODES:
        return f"there are {episodes} past episodes to learn from, and {FEWEST_EPISODES} are needed"
    return "every past week had a fault, so there is nothing to tell apart" if examples.labels.all() else None


def fault_task(settings: Settings) -> Task:
    horizon_days = settings.equipment.fault_horizon_days
    return Task(
        name="fault",
        horizon_days=horizon_days,
        rungs={
            "faulted_recently": Method(lambda _: FaultedRecently()),
            "cgan_xgboost": Method(lambda seed: DetectorAsForecast(sizes_of(settings), seed)),
            "railhouse": Method(lambda seed: Precursors(horizon_days, seed)),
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
