from prefect import flow

from railhouse.orchestration.retraining import domains_to_retrain
from railhouse.orchestration.rounds import round_of


@flow(name="railhouse-retrain")
def retrain(home: str) -> None:
    """Train a challenger for each domain that has new data, and publish with the winners."""
    with round_of(home, "retrain") as steps:
        if steps.run("build"):
            steps.retrain(domains_to_retrain(steps.workspace, only_if_due=False))
            steps.run("report")
