from railhouse.learning.warehouse import Warehouse
from railhouse.track.service import NeedService


def model(dbt, session):
    dbt.config(tags=["training"])
    warehouse = Warehouse(
        session,
        plan=dbt.ref("int_need_plan"),
        examples=dbt.ref("int_need_examples"),
        legs=dbt.ref("int_legs"),
        energy=dbt.ref("int_energy"),
        works=dbt.ref("int_section_works"),
    )
    return NeedService(warehouse).maintain()
