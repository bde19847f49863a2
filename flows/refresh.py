from prefect import flow

from railhouse.orchestration.retraining import domains_to_retrain
from railhouse.orchestration.rounds import round_of


@flow(name="railhouse-refresh")
def refresh(home: str) -> None:
    """Land new files, build, test and publish; retrain what is due; write the report."""
    with round_of(home, "refresh") as steps:
        if steps.run("build"):
            if steps.settings.retrain_when_due:
                steps.retrain(domains_to_retrain(steps.workspace, only_if_due=True))
            steps.run("report")
