from railhouse.learning.warehouse import Warehouse
from railhouse.track.aligning import aligned_legs


def model(dbt, session):
    warehouse = Warehouse(
        session,
        legs=dbt.ref("int_legs"),
        slices=dbt.ref("int_slices"),
        built=session.sql(f"select * from {dbt.this}") if dbt.is_incremental else None,
    )
    return aligned_legs(warehouse)
