from railhouse.learning.warehouse import Warehouse
from railhouse.passengers.service import LapseService


def model(dbt, session):
    dbt.config(tags=["training"])
    warehouse = Warehouse(
        session,
        plans=dbt.ref("int_forecast_plans"),
        examples=dbt.ref("int_lapse_examples"),
        edges=dbt.ref("int_cut_off_edges"),
        profiles=dbt.ref("int_cut_off_profiles"),
    )
    return LapseService(warehouse).maintain()
