"""Opening the published warehouse."""

import duckdb

from railhouse.errors import RailhouseError
from railhouse.publishing.dbt_run import Mart, MartColumn
from railhouse.storage import OFFLINE, sql_text
from railhouse.workspace import Workspace


def open_published(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    path = workspace.published_database
    if not path.exists():
        raise RailhouseError(
            f"Nothing is published in {workspace.home}. Run `railhouse build`, or name another --home."
        )
    try:
        return duckdb.connect(path, read_only=True, config=OFFLINE)
    except duckdb.Error as error:
        raise RailhouseError(f"{error}\nOther programs should open the published warehouse read-only.") from None


def marts_in(connection: duckdb.DuckDBPyConnection, database: str = "railhouse") -> list[Mart]:
    tables = connection.sql(f"""
        select t.schema_name, t.table_name, coalesce(t.comment, ''),
            list([column_name, data_type, coalesce(c.comment, '')] order by column_index)
        from duckdb_tables() as t join duckdb_columns() as c using (database_name, table_oid)
        where database_name = {sql_text(database)} group by all order by all
    """).fetchall()
    return [
        Mart(schema, name, about, [MartColumn(*each) for each in columns]) for schema, name, about, columns in tables
    ]
