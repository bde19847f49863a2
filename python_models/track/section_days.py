from railhouse.learning.warehouse import Warehouse
from railhouse.track.conditioning import section_days


def model(dbt, session):
    warehouse = Warehouse(
        session,
        readings=dbt.ref("int_section_readings"),
    )
    return section_days(warehouse)
