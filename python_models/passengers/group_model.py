from railhouse.learning.warehouse import Warehouse
from railhouse.passengers.service import GroupService


def model(dbt, session):
    dbt.config(tags=["training"])
    warehouse = Warehouse(
        session,
        plans=dbt.ref("int_forecast_plans"),
        examples=dbt.ref("int_group_examples"),
        edges=dbt.ref("int_cut_off_edges"),
        profiles=dbt.ref("int_cut_off_profiles"),
        segments=dbt.ref("int_cut_off_segments"),
        totals=dbt.ref("int_cut_off_totals"),
    )
    return GroupService(warehouse).maintain()
