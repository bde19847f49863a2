"""Copying the published warehouse to PostgreSQL in one transaction.

Tables are kept and their rows replaced, so users' views, indexes and grants hold. Rows are deleted, not truncated:
truncating would block readers, and show an empty table to one whose transaction began earlier.
"""

import hashlib
import io
from contextlib import suppress

import duckdb
import psycopg
import pyarrow.csv
from psycopg import errors, sql

from railhouse.errors import RailhouseError
from railhouse.publishing.dbt_run import Mart
from railhouse.publishing.reading import marts_in, open_published
from railhouse.storage import sql_name
from railhouse.workspace import Workspace

# Which tables are Railhouse's, so that it never replaces one of the user's.
OWNED = "ops.railhouse_tables"
LONGEST_NAME_BYTES, BATCH_ROWS = 63, 50_000
# As PostgreSQL spells them back. Anything else, which only users' own models can have, goes as text.
_TYPES = {
    "BOOLEAN": "boolean",
    "TINYINT": "smallint",
    "SMALLINT": "smallint",
    "INTEGER": "integer",
    "BIGINT": "bigint",
    "UBIGINT": "numeric(20,0)",
    "HUGEINT": "numeric(39,0)",
    "FLOAT": "real",
    "DOUBLE": "double precision",
    "DATE": "date",
    "TIMESTAMP": "timestamp without time zone",
    "TIMESTAMP WITH TIME ZONE": "timestamp with time zone",
}

Server = psycopg.Connection[tuple[str, ...]]


def replace_marts(server: Server, workspace: Workspace) -> None:
    with open_published(workspace) as warehouse:
        marts = marts_in(warehouse)
        with server.transaction():
            # A change of columns waits for readers, and makes later ones wait behind it.
            server.execute("set local lock_timeout = '60s'; set local statement_timeout = 0")
            _create_schemas(server, {mart.schema for mart in marts})
            owned = _owned(server)
            for mart in marts:
                _shape(server, mart, is_owned=_table(mart) in owned)
                _describe(server, mart)
                server.execute(f"delete from {_table(mart)}")
                _copy(server, warehouse, mart)
            for table in sorted(owned - set(map(_table, marts))):
                _retire(server, table)
    # Frees the deleted rows. The server would get to it by itself, so a failure is of no account.
    with suppress(psycopg.Error):
        server.execute(f"vacuum (analyze, truncate false) {', '.join(map(_table, marts))}")


def _short(name: str) -> str:
    """PostgreSQL would cut two long names to the same one."""
    encoded = name.encode()
    if len(encoded) <= LONGEST_NAME_BYTES:
        return name
    return f"{encoded[: LONGEST_NAME_BYTES - 9].decode(errors='ignore')}_{hashlib.sha256(encoded).hexdigest()[:8]}"


def _column(name: str) -> str:
    """A signal may be called as one of PostgreSQL's own columns is."""
    return f"{name}_" if name in ("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid") else _short(name)


def _table(mart: Mart) -> str:
    return f"{sql_name(mart.schema)}.{sql_name(_short(mart.name))}"


def _type(duckdb_type: str) -> str:
    is_decimal = duckdb_type.startswith("DECIMAL") and duckdb_type.endswith(")")
    return duckdb_type.replace("DECIMAL", "numeric") if is_decimal else _TYPES.get(duckdb_type, "text")


def _create_schemas(server: Server, schemas: set[str]) -> None:
    """Asking for one that exists would need the right to create it."""
    for schema in sorted(schemas - {name for (name,) in server.execute("select nspname from pg_namespace")}):
        server.execute(f"create schema {sql_name(schema)}")


def _owned(server: Server) -> set[str]:
    server.execute(f"create table if not exists {OWNED} (name text primary key)")
    server.execute(f"comment on table {OWNED} is 'One row for each table that Railhouse replaces when it publishes.'")
    server.execute(f"lock table {OWNED} in exclusive mode")
    return {name for (name,) in server.execute(f"select name from {OWNED}")}


def _shape(server: Server, mart: Mart, is_owned: bool) -> None:
    table, wanted = _table(mart), {_column(column.name): _type(column.data_type) for column in mart.columns}
    query = """
        select attname, format_type(atttypid, atttypmod) from pg_attribute
        where attrelid = to_regclass(%s) and attnum > 0 and not attisdropped
    """
    present = {name: kind for name, kind in server.execute(query, [table])}  # noqa: C416
    if present and not is_owned:
        raise RailhouseError(f"it has a table or view {table} that Railhouse did not make. Rename that one.")
    if not present:
        server.execute(
            f"create table {table} ({', '.join(f'{sql_name(name)} {kind}' for name, kind in wanted.items())})"
        )
        server.execute(f"insert into {OWNED} values (%s) on conflict do nothing", [table])
        return
    for name in present.keys() - wanted.keys():
        # One that a view reads stays, empty.
        with suppress(errors.DependentObjectsStillExist), server.transaction():
            server.execute(f"alter table {table} drop column {sql_name(name)}")
    for name, kind in wanted.items():
        if name not in present:
            server.execute(f"alter table {table} add column {sql_name(name)} {kind}")
        elif present[name] != kind:
            _retype(server, table, name, kind)


def _retype(server: Server, table: str, name: str, kind: str) -> None:
    try:
        server.execute(f"alter table {table} alter column {sql_name(name)} type {kind} using null")
    except errors.FeatureNotSupported as error:
        raise RailhouseError(
            f"{table}.{sql_name(name)} is now {kind}, and a view holds it to its old type "
            f"({error.diag.message_detail}). Drop that view, and make it again after the build."
        ) from None


def _describe(server: Server, mart: Mart) -> None:
    columns = {f"column {_table(mart)}.{sql_name(_column(column.name))}": column.description for column in mart.columns}
    comments = {f"table {_table(mart)}": mart.description} | columns
    server.execute("; ".join(f"comment on {what} is {sql.quote(text, server)}" for what, text in comments.items()))


def _copy(server: Server, warehouse: duckdb.DuckDBPyConnection, mart: Mart) -> None:
    values = (
        # PostgreSQL's text cannot hold a zero byte.
        f"replace({name}::varchar, chr(0), '')" if _type(kind) == "text" else name
        for name, kind in ((sql_name(column.name), column.data_type) for column in mart.columns)
    )
    names = ", ".join(sql_name(_column(column.name)) for column in mart.columns)
    batches = warehouse.sql(f"select {', '.join(values)} from {mart.sql_name}").to_arrow_reader(BATCH_ROWS)
    with server.cursor().copy(f"copy {_table(mart)} ({names}) from stdin (format csv)") as copy:
        for batch in batches:
            pyarrow.csv.write_csv(batch, text := io.BytesIO(), pyarrow.csv.WriteOptions(include_header=False))
            copy.write(text.getbuffer())


def _retire(server: Server, table: str) -> None:
    """One that a view reads stays, empty."""
    try:
        with server.transaction():
            server.execute(f"drop table if exists {table}")
            server.execute(f"delete from {OWNED} where name = %s", [table])
    except errors.DependentObjectsStillExist:
        server.execute(f"delete from {table}")
