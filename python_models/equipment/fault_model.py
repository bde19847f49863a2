from railhouse.equipment.service import FaultService
from railhouse.learning.warehouse import Warehouse


def model(dbt, session):
    dbt.config(tags=["training"])
    warehouse = Warehouse(
        session,
        plan=dbt.ref("int_fault_plan"),
        examples=dbt.ref("int_fault_examples"),
        signals=dbt.ref("int_signals"),
        signal_days=dbt.ref("int_signal_days"),
        code_days=dbt.ref("int_code_days"),
        records=dbt.ref("int_record_samples"),
    )
    return FaultService(warehouse).maintain()
