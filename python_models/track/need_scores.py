from railhouse.learning.warehouse import Warehouse
from railhouse.track.scoring import score
from railhouse.track.service import NeedService


def model(dbt, session):
    warehouse = Warehouse(
        session,
        served=dbt.ref("need_model"),
        plan=dbt.ref("int_need_plan"),
        examples=dbt.ref("int_need_examples"),
        legs=dbt.ref("int_legs"),
        energy=dbt.ref("int_energy"),
        works=dbt.ref("int_section_works"),
    )
    return score(NeedService(warehouse))
