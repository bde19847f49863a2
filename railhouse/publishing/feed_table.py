"""`ops.fct_feeds`. It is no dbt model, so that it is current whatever else fails."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

import duckdb

from railhouse.landing.declarations import Feed
from railhouse.landing.feeds import FEEDS
from railhouse.landing.ledger import Entry
from railhouse.publishing.dbt_run import Mart, MartColumn
from railhouse.settings import Settings

FRESHNESS = Mart(
    "ops",
    "fct_feeds",
    "One row for each feed, saying how fresh it is.",
    [
        MartColumn("feed", "varchar", "Its folder in the inbox."),
        MartColumn("domain", "varchar", "The domain that it belongs to."),
        MartColumn("files_loaded", "bigint", "The files whose rows are in the warehouse."),
        MartColumn("files_refused", "bigint", "The refused files that are still in the inbox."),
        MartColumn("rows_loaded", "bigint", "The rows of the loaded files."),
        MartColumn("newest_record_at", "timestamp", "Its newest row that was not in the future when it landed."),
        MartColumn("last_landed_at", "timestamp", "When the last file that brought rows landed, in local time."),
        MartColumn("stale_at", "timestamp", "When it is stale if no file comes. Null if it never is."),
        MartColumn("is_stale", "boolean", "True if that time had passed at this build."),
        MartColumn("built_at", "timestamp", "When this warehouse was published, in local time."),
    ],
)


def feed_rows(
    database: duckdb.DuckDBPyConnection, settings: Settings, entries: list[Entry], now: datetime
) -> Iterator[dict[str, Any]]:
    for feed in FEEDS.values():
        own = [entry for entry in entries if entry.feed == feed.name]
        landed = max((datetime.fromisoformat(entry.landed_at) for entry in own if entry.rows_loaded), default=None)
        days = settings.schedule.days_until_stale(feed.name)
        stale_at = settings.local(landed + timedelta(days)) if landed and days else None
        yield {
            "feed": feed.name,
            "domain": feed.domain,
            "files_loaded": sum(entry.status == "loaded" for entry in own),
            "files_refused": sum(entry.status == "refused" and entry.is_in_inbox for entry in own),
            "rows_loaded": sum(entry.rows_loaded for entry in own),
            "newest_record_at": landed and _newest_record(database, settings, feed),
            "last_landed_at": landed and settings.local(landed),
            "stale_at": stale_at,
            "is_stale": bool(stale_at and stale_at < now),
            "built_at": now,
        }


def _newest_record(database: duckdb.DuckDBPyConnection, settings: Settings, feed: Feed) -> datetime | None:
    if not (column := feed.time_column):
        return None
    query = f"select max({column.name}) from landing.{feed.name} where {column.name} <= landed_at"
    newest: datetime | date | None = database.sql(query).fetchall()[0][0]
    if newest is None:
        return None
    return settings.local(newest) if isinstance(newest, datetime) else datetime.combine(newest, time())
