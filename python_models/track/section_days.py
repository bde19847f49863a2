from railhouse.learning.warehouse import Warehouse
from railhouse.track.conditioning import section_days


def model(dbt, session):
    return section_days(Warehouse(session, readings=dbt.ref("int_section_readings")))
