from railhouse.equipment.findings import findings
from railhouse.learning.warehouse import Warehouse


def model(dbt, session):
    return findings(Warehouse(session, served=dbt.ref("fault_model")))
