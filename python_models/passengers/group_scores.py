from railhouse.learning.warehouse import Warehouse
from railhouse.passengers.scoring import score
from railhouse.passengers.service import GroupService


def model(dbt, session):
    warehouse = Warehouse(
        session,
        served=dbt.ref("group_model"),
        plans=dbt.ref("int_forecast_plans"),
        examples=dbt.ref("int_group_examples"),
        edges=dbt.ref("int_cut_off_edges"),
        profiles=dbt.ref("int_cut_off_profiles"),
        segments=dbt.ref("int_cut_off_segments"),
        totals=dbt.ref("int_cut_off_totals"),
    )
    return score(GroupService(warehouse))
