from railhouse.learning.warehouse import Warehouse
from railhouse.safety.scoring import issued_alerts


def model(dbt, session):
    return issued_alerts(Warehouse(session, alerts=dbt.ref("fct_safety_alerts")))
