from railhouse.learning.warehouse import Warehouse
from railhouse.track.placing import matched_stretches


def model(dbt, session):
    warehouse = Warehouse(
        session,
        points=dbt.ref("stg_centreline_points"),
        passes=dbt.ref("int_pass_fixes"),
        files=dbt.ref("int_pass_files"),
        fixes=dbt.ref("stg_fixes"),
        built=session.sql(f"select * from {dbt.this}") if dbt.is_incremental else None,
    )
    return matched_stretches(warehouse)
