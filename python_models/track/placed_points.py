from railhouse.learning.warehouse import Warehouse
from railhouse.track.placing import placed_points


def model(dbt, session):
    warehouse = Warehouse(
        session,
        points=dbt.ref("stg_centreline_points"),
        places=dbt.ref("stg_track_places"),
    )
    return placed_points(warehouse)
