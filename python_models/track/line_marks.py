from railhouse.learning.warehouse import Warehouse
from railhouse.track.placing import line_marks


def model(dbt, session):
    warehouse = Warehouse(
        session,
        points=dbt.ref("stg_centreline_points"),
        settings=dbt.ref("stg_settings"),
    )
    return line_marks(warehouse)
