"""What a stale domain keeps of the last warehouse, which is attached as `previous`."""

from datetime import datetime

import duckdb

from railhouse.landing.erasures import Erasures
from railhouse.landing.feeds import DOMAINS, FEEDS
from railhouse.own_models import CUSTOM
from railhouse.publishing.dbt_run import Mart
from railhouse.publishing.reading import marts_in
from railhouse.settings import Settings
from railhouse.storage import sql_name


class Previous:
    def __init__(self, database: duckdb.DuckDBPyConnection, settings: Settings, erasures: Erasures) -> None:
        self._settings, self._erasures = settings, erasures
        self._marts = {mart.sql_name: mart for mart in marts_in(database, "previous")}
        query = "select domain, built_at from previous.ops.fct_domains"
        self._built_at: dict[str, datetime | None] = dict(database.sql(query).fetchall() if self._marts else [])

    def marts(self, schema: str) -> list[Mart]:
        return [mart for mart in self._marts.values() if mart.schema == schema]

    def built_at(self, domain: str) -> datetime | None:
        """None if it never was, or if a file has been withdrawn since: its rows cannot be told from the others."""
        built_at = self._built_at.get(domain)
        feeds = [feed.name for feed in FEEDS.values() if domain == feed.domain or domain not in DOMAINS]
        withdrawals = filter(None, map(self._erasures.last_withdrawal, feeds))
        return None if built_at and any(self._settings.local(at) > built_at for at in withdrawals) else built_at

    def rows_of(self, mart: Mart) -> str | None:
        if not (old := self._marts.get(mart.sql_name)):
            return None
        conditions = ["true" if self.built_at(mart.schema) else "false"]
        # Users' models may give a key any name, and put it in a list or a sentence.
        keys = ", ".join(f"'{letter}{key % 2**64:X}'" for key in self._erasures.keys for letter in "PD")
        texts = [
            sql_name(column.name)
            for column in old.columns
            if "VARCHAR" in column.data_type or column.data_type == "JSON"
        ]
        conditions += [
            f"not coalesce(list_has_any(regexp_extract_all({text}::varchar, '[PD][0-9A-F]+'), [{keys}]), false)"
            for text in texts
            if keys and (mart.schema == CUSTOM or text.endswith('_key"'))
        ]
        return f"previous.{mart.sql_name} where {' and '.join(conditions)}"
