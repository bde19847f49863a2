from railhouse.learning.warehouse import Warehouse
from railhouse.safety.scoring import score


def model(dbt, session):
    warehouse = Warehouse(
        session,
        runs=dbt.ref("int_run_histories"),
        responses=dbt.ref("int_responses"),
        geometry=dbt.ref("int_run_geometry"),
        channels=dbt.ref("int_channels"),
        built=session.sql(f"select * from {dbt.this}") if dbt.is_incremental else None,
    )
    return score(warehouse)
