from railhouse.learning.warehouse import Warehouse
from railhouse.passengers.scoring import score
from railhouse.passengers.service import LapseService


def model(dbt, session):
    warehouse = Warehouse(
        session,
        served=dbt.ref("lapse_model"),
        plans=dbt.ref("int_forecast_plans"),
        examples=dbt.ref("int_lapse_examples"),
        edges=dbt.ref("int_cut_off_edges"),
        profiles=dbt.ref("int_cut_off_profiles"),
    )
    return score(LapseService(warehouse))
