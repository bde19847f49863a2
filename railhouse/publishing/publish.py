"""Publishing each domain whole, or keeping its last tables and marking them stale."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import duckdb

from railhouse.landing.feeds import FEEDS
from railhouse.landing.ledger import Entry
from railhouse.learning.registry import Issue, Registry
from railhouse.progress import progress_bar
from railhouse.publishing.dbt_run import DbtRun, Mart, MartColumn
from railhouse.publishing.draft import Draft, drafting
from railhouse.publishing.model_tables import model_tables
from railhouse.settings import Settings
from railhouse.workspace import Workspace

DOMAIN_STATUS = Mart(
    "ops",
    "fct_domains",
    "One row for each domain, saying whether its tables are current.",
    [
        MartColumn("domain", "varchar", "The domain, which is also its schema."),
        MartColumn("status", "varchar", "published, empty (no data yet), failed, or skipped (left out of the build)."),
        MartColumn("is_stale", "boolean", "True if it failed or was skipped, and so keeps its last tables."),
        MartColumn("built_at", "timestamp", "When its tables were built, in local time. Null if they never were."),
    ],
)


def publish(
    database: duckdb.DuckDBPyConnection, workspace: Workspace, settings: Settings, run: DbtRun, entries: list[Entry]
) -> None:
    with_data = {"ops"} | {FEEDS[entry.feed].domain for entry in entries if entry.rows_loaded}
    statuses = {
        domain: _status(run, domain, domain in with_data) for domain in sorted({mart.schema for mart in run.marts})
    }
    now = datetime.now(ZoneInfo(settings.timezone)).replace(tzinfo=None)
    with drafting(database, workspace, keeps_old=bool({"failed", "skipped"} & set(statuses.values()))) as draft:
        draft.create(DOMAIN_STATUS)
        for domain, status in statuses.items():
            is_stale = status in ("failed", "skipped")
            built_at = _last_built_at(database, draft, domain) if is_stale else now
            database.execute(
                "insert into draft.ops.fct_domains values (?, ?, ?, ?)", [domain, status, is_stale, built_at]
            )
        with progress_bar("Publishing", len(run.marts)) as progress:
            for mart in run.marts:
                progress.describe(f"Publishing {mart.schema}.{mart.name}")
                if statuses[mart.schema] == "published":
                    draft.create(mart, source=mart.sql_name)
                else:
                    draft.create(mart, source=None if statuses[mart.schema] == "empty" else draft.old_table(mart))
                draft.export(mart)
                progress.advance()
        draft.export(DOMAIN_STATUS)
        issues = [relation for domain, relation in run.issues if statuses[domain] == "published"]
        for mart, rows in model_tables(_with_issues(database, workspace, issues), settings.timezone):
            draft.create(mart)
            draft.insert(mart, rows)
            draft.export(mart)


def _with_issues(database: duckdb.DuckDBPyConnection, workspace: Workspace, relations: list[str]) -> Registry:
    """Scores enter the registry only when their domain publishes."""
    registry = Registry(workspace)
    for relation in relations:
        issue = Issue(**json.loads(database.sql(f"select issue from {relation}").fetchall()[0][0]))
        registry.record_issue(issue, workspace.scores(issue.task))
    return registry


def _status(run: DbtRun, domain: str, has_data: bool) -> str:
    if run.has_failed(domain):
        return "failed"
    if not has_data:
        return "empty"
    return "published" if run.has_built(domain) else "skipped"


def _last_built_at(database: duckdb.DuckDBPyConnection, draft: Draft, domain: str) -> datetime | None:
    table = draft.old_table(DOMAIN_STATUS)
    rows = database.execute(f"select built_at from {table} where domain = ?", [domain]).fetchall() if table else []
    return rows[0][0] if rows else None
