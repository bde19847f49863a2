from railhouse.learning.warehouse import Warehouse
from railhouse.track.conditioning import section_steps


def model(dbt, session):
    warehouse = Warehouse(
        session,
        days=dbt.ref("section_days"),
        settings=dbt.ref("stg_settings"),
    )
    return section_steps(warehouse)
