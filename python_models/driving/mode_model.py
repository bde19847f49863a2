from railhouse.driving.service import ModeService
from railhouse.learning.warehouse import Warehouse


def model(dbt, session):
    dbt.config(tags=["training"])
    warehouse = Warehouse(
        session,
        plan=dbt.ref("int_mode_plan"),
        groups=dbt.ref("int_run_groups"),
        runs=dbt.ref("int_run_facts"),
        profiles=dbt.ref("int_profiles"),
    )
    return ModeService(warehouse).maintain()
