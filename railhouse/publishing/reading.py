"""Opening the published warehouse."""

import duckdb

from railhouse.errors import RailhouseError
from railhouse.storage import OFFLINE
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
