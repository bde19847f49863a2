"""What lets plain `dbt build` land files and publish: functions that the hooks in macros/hooks.sql call."""

import sqlite3
from collections.abc import Callable
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note
from dbt_common.exceptions import DbtRuntimeError

from railhouse.errors import RailhouseError, with_advice
from railhouse.landing.bundles import bundled
from railhouse.landing.land import land
from railhouse.landing.ledger import Entry
from railhouse.landing.sources import create_sources, sources_of
from railhouse.locking import lock
from railhouse.processes import collect_garbage_rarely
from railhouse.publishing.dbt_run import DbtRun
from railhouse.publishing.postgres_address import publish_to_postgres
from railhouse.publishing.publish import publish
from railhouse.publishing.summary import summarise
from railhouse.settings import load_settings
from railhouse.storage import OFFLINE
from railhouse.workspace import DATABASE_NAME, Workspace


class Plugin(BasePlugin):  # type: ignore[misc]
    def update_connection_config(self, credentials: Any, config: dict[str, Any]) -> None:
        collect_garbage_rarely()
        self._workspace = Workspace.find()
        credentials.path = str(self._workspace.build / DATABASE_NAME)
        self._entries: list[Entry] | None = None
        try:
            self._settings = load_settings(self._workspace)
            lock(self._workspace)
        except RailhouseError as error:
            raise DbtRuntimeError(str(error)) from None
        config.update(OFFLINE, memory_limit=f"{self._settings.memory_gb}GB", preserve_insertion_order=False)

    def configure_connection(self, connection: duckdb.DuckDBPyConnection) -> None:
        def land_files() -> None:
            entries = land(self._workspace, self._settings)
            sources = sources_of(self._workspace, self._settings, entries)
            with connection.cursor() as cursor:
                create_sources(cursor, bundled(cursor, sources, self._workspace.build / "bundles"))
            self._entries = entries

        def publish_marts(run: str) -> None:
            if self._entries is not None:
                with connection.cursor() as cursor:
                    publish(cursor, self._workspace, self._settings, DbtRun.parse(run), self._entries)
                fire_event(Note(msg="\n" + summarise(self._workspace)))
                publish_to_postgres(self._workspace)

        options: dict[str, Any] = {"return_type": "varchar", "null_handling": "special", "side_effects": True}
        connection.create_function("railhouse_land", lambda: _problem_of(land_files), [], **options)
        connection.create_function(
            "railhouse_publish", lambda run: _problem_of(lambda: publish_marts(run)), ["varchar"], **options
        )


def _problem_of(work: Callable[[], None]) -> str | None:
    """An exception would reach the user wrapped in DuckDB's traceback."""
    try:
        work()
    except (RailhouseError, OSError, duckdb.Error, sqlite3.Error) as error:
        return with_advice(str(error))
    return None
