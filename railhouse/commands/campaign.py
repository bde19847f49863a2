"""`railhouse campaign`: the published campaign list, with real ids from the private map."""

from itertools import chain

from railhouse.errors import RailhouseError
from railhouse.publishing.reading import open_published
from railhouse.storage import read_parquet_sql
from railhouse.terminal import print_csv
from railhouse.workspace import Workspace


def campaign(workspace: Workspace, with_hold_out: bool) -> None:
    with open_published(workspace) as warehouse:
        if warehouse.sql("from ops.fct_domains where domain = 'passengers' and is_stale").fetchall():
            raise RailhouseError("The passenger tables are stale, so consent may be out of date. Build first.")
        for (note,) in warehouse.sql(
            "select note from ops.fct_model_status where task = 'lapse' and model_id is null"
        ).fetchall():
            raise RailhouseError(f"The list needs lapse risks. {note}")
        # Only the passengers feed gives consent, so everyone listed is in its maps.
        id_maps = sorted(workspace.private.glob("id_maps/passengers/*.parquet"))
        if not id_maps:
            raise RailhouseError("Nobody is known to consent. Land the passengers feed, with has_marketing_consent.")
        listed = warehouse.sql(f"""
            select distinct person_id as passenger_id, list.* exclude (passenger_key)
            from passengers.fct_campaign_list as list
            join {read_parquet_sql(id_maps)} on list.passenger_key = 'P' || hex(person_key)
            where {with_hold_out} or not is_hold_out
            order by priority
        """)
        print_csv(chain([listed.columns], listed.fetchall()))
