"""The PostgreSQL server that the environment names, if any. Its password stays out of every message."""

import os
import re
from contextlib import closing

from railhouse.errors import RailhouseError
from railhouse.workspace import Workspace

ADDRESS_VARIABLE = "RAILHOUSE_POSTGRES_URL"
# In the ledger, so that an erasure knows of the copy.
LAST_ADDRESS = "postgres_address"
# With a bare @ or / in the password, libpq would take part of it for the host, look that up, and print it.
_URL = re.compile(r"postgres(ql)?://([^@/]*@)?([^@/:?]*|\[[^@/]*\])(:\d+)?(,[^@/?]*)?(/[^@]*|\?[^@]*)?")


def connection_parameters() -> dict[str, str] | None:
    if not (address := os.environ.get(ADDRESS_VARIABLE, "").strip()):
        return None
    import psycopg

    # SQLAlchemy's form names a driver.
    address = re.sub(r"^postgresql\+\w+:", "postgresql:", address)
    try:
        if _URL.fullmatch(address) or "://" not in address:
            return {name: str(value) for name, value in psycopg.conninfo.conninfo_to_dict(address).items()}
    except (psycopg.Error, UnicodeError):
        pass
    raise RailhouseError(
        f"{ADDRESS_VARIABLE} should read postgresql://user:password@host:port/database. "
        "In a password, write @ as %40, / as %2F and % as %25, or give it in PGPASSWORD."
    )


def public_address() -> str | None:
    given = connection_parameters()
    return None if given is None else f"{given.get('host', '')}:{given.get('port', 5432)}/{given.get('dbname', '')}"


def publish_to_postgres(workspace: Workspace) -> None:
    if (parameters := connection_parameters()) is None:
        return
    import psycopg

    from railhouse.landing.ledger import Ledger
    from railhouse.publishing.postgres import replace_marts

    try:
        with psycopg.connect(
            psycopg.conninfo.make_conninfo(**{"connect_timeout": "30"} | parameters),
            autocommit=True,
            client_encoding="utf8",
        ) as server:
            replace_marts(server, workspace)
    except (psycopg.Error, RailhouseError) as error:
        cause = str(error).replace(parameters["password"], "***") if parameters.get("password") else str(error)
        raise RailhouseError(
            f"PostgreSQL at {public_address()} keeps its last tables: {cause.strip()}\n"
            "The DuckDB and Parquet files are published. Put that right, and build again."
        ) from None
    with closing(Ledger(workspace)) as ledger:
        ledger.set_fact(LAST_ADDRESS, str(public_address()))
