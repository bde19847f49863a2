from railhouse.learning.warehouse import Warehouse
from railhouse.track.event_matching import matched_events


def model(dbt, session):
    warehouse = Warehouse(
        session,
        points=dbt.ref("stg_centreline_points"),
        spells=dbt.ref("int_gps_spells"),
        fixes=dbt.ref("int_gps_fixes"),
        built=session.sql(f"select * from {dbt.this}") if dbt.is_incremental else None,
    )
    return matched_events(warehouse)
