from railhouse.learning.warehouse import Warehouse
from railhouse.passengers.forecasting import maintain


def model(dbt, session):
    dbt.config(tags=["training"])
    warehouse = Warehouse(
        session,
        plans=dbt.ref("int_forecast_plans"),
        examples=dbt.ref("int_lapse_examples"),
        edges=dbt.ref("int_cut_off_edges"),
        profiles=dbt.ref("int_cut_off_profiles"),
    )
    return maintain("lapse", warehouse)
