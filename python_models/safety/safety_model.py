from railhouse.learning.warehouse import Warehouse
from railhouse.safety.service import SafetyService


def model(dbt, session):
    dbt.config(tags=["training"])
    warehouse = Warehouse(
        session,
        plan=dbt.ref("int_safety_plan"),
        runs=dbt.ref("int_runs"),
        pieces=dbt.ref("int_measured_pieces"),
        responses=dbt.ref("int_responses"),
        geometry=dbt.ref("int_run_geometry"),
        channels=dbt.ref("int_channels"),
    )
    return SafetyService(warehouse).maintain()
