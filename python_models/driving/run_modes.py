from railhouse.driving.scoring import score
from railhouse.learning.warehouse import Warehouse


def model(dbt, session):
    warehouse = Warehouse(
        session,
        served=dbt.ref("mode_model"),
        groups=dbt.ref("int_run_groups"),
        runs=dbt.ref("int_run_facts"),
        profiles=dbt.ref("int_profiles"),
    )
    return score(warehouse)
