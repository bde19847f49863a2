from railhouse.equipment.scoring import score
from railhouse.equipment.service import FaultService
from railhouse.learning.warehouse import Warehouse


def model(dbt, session):
    warehouse = Warehouse(
        session,
        served=dbt.ref("fault_model"),
        cut_offs=dbt.ref("int_fault_cut_offs"),
        plan=dbt.ref("int_fault_plan"),
        examples=dbt.ref("int_fault_examples"),
        signals=dbt.ref("int_signals"),
        signal_days=dbt.ref("int_signal_days"),
        code_days=dbt.ref("int_code_days"),
        records=dbt.ref("int_record_samples"),
    )
    return score(FaultService(warehouse))
