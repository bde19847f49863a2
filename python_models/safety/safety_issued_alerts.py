from railhouse.learning.warehouse import Warehouse
from railhouse.safety.estimating import issued_alerts


def model(dbt, session):
    warehouse = Warehouse(
        session,
        alerts=dbt.ref("fct_safety_alerts"),
    )
    return issued_alerts(warehouse)
