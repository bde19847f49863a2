"""Reading the marts that stay in Spark's files together with those that were published."""

import duckdb

from railhouse.publishing.dbt_run import Mart
from railhouse.publishing.reading import marts_in, open_published
from railhouse.settings import load_settings
from railhouse.spark.building import show_mart, tables_folder
from railhouse.storage import OFFLINE, sql_name, sql_text
from railhouse.workspace import Workspace


def open_with_marts_left_out(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    settings, published = load_settings(workspace), open_published(workspace)
    if not settings.spark.left_out:
        return published
    with published:
        marts = marts_in(published)
    warehouse = duckdb.connect(config=OFFLINE)
    warehouse.execute(f"attach {sql_text(workspace.published_database)} as published (read_only)")
    for mart in marts:
        warehouse.execute(f"create schema if not exists {sql_name(mart.schema)}")
        warehouse.execute(f"create view {mart.sql_name} as from published.{mart.sql_name}")
    root = tables_folder(workspace, settings)
    for name in set(settings.spark.left_out) - {mart.name for mart in marts}:
        for folder in root.glob(f"*/{name}"):
            show_mart(warehouse, root, Mart(folder.parent.name, name, "", []))
    return warehouse
