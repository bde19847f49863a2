from railhouse.learning.warehouse import Warehouse
from railhouse.track.surveying import aligned_surveys


def model(dbt, session):
    warehouse = Warehouse(
        session,
        surveys=dbt.ref("int_surveys"),
        samples=dbt.ref("stg_track_geometry"),
        period=dbt.ref("int_track_period"),
    )
    return aligned_surveys(warehouse)
