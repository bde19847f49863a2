"""Publishing each domain whole, or keeping its last tables and marking them stale."""

import json
from datetime import datetime

import duckdb

from railhouse.landing.erasures import Erasures
from railhouse.landing.feeds import DOMAINS, FEEDS
from railhouse.landing.ledger import Entry
from railhouse.learning.registry import Issue, Registry
from railhouse.own_models import CUSTOM, own_files
from railhouse.progress import progress_bar
from railhouse.publishing.dbt_run import DbtRun, Mart, MartColumn
from railhouse.publishing.draft import drafting
from railhouse.publishing.feed_table import FRESHNESS, feed_rows
from railhouse.publishing.model_tables import model_tables
from railhouse.publishing.previous import Previous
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
ACROSS_DOMAINS = "railway"
_STALE = ("failed", "skipped")


def publish(
    database: duckdb.DuckDBPyConnection, workspace: Workspace, settings: Settings, run: DbtRun, entries: list[Entry]
) -> None:
    statuses, now = _statuses(workspace, run, entries), settings.local_now()
    stale = [domain for domain, status in statuses.items() if status in _STALE]
    with drafting(database, workspace, keeps_old=bool(stale)) as draft:
        previous = Previous(database, settings, Erasures.load(workspace))
        # Only the built table gives the columns of a user's model, so a stale one is taken as it was.
        marts = [mart for mart in run.marts if not (mart.schema == CUSTOM and CUSTOM in stale)]
        marts += previous.marts(CUSTOM) if CUSTOM in stale else []
        with progress_bar("Publishing", len(marts)) as progress:
            for mart in marts:
                progress.describe(f"Publishing {mart.schema}.{mart.name}")
                if mart.schema in stale:
                    draft.copy(mart, previous.rows_of(mart))
                else:
                    draft.copy(mart, mart.sql_name if statuses[mart.schema] == "published" else None)
                progress.advance()
        built_at: dict[str, datetime | None] = {domain: previous.built_at(domain) for domain in stale}
        draft.write(
            DOMAIN_STATUS,
            [
                {"domain": domain, "status": status, "is_stale": domain in stale, "built_at": built_at.get(domain, now)}
                for domain, status in statuses.items()
            ],
        )
        draft.write(FRESHNESS, list(feed_rows(database, settings, entries, now)))
        issues = [relation for domain, relation in run.issues if statuses[domain] == "published"]
        for mart, rows in model_tables(_with_issues(database, workspace, issues), settings):
            draft.write(mart, rows)


def _with_issues(database: duckdb.DuckDBPyConnection, workspace: Workspace, relations: list[str]) -> Registry:
    """Scores enter the registry only when their domain publishes."""
    registry = Registry(workspace)
    for relation in relations:
        issue = Issue(**json.loads(database.sql(f"select issue from {relation}").fetchall()[0][0]))
        registry.record_issue(issue, workspace.scores(issue.task))
    return registry


def _statuses(workspace: Workspace, run: DbtRun, entries: list[Entry]) -> dict[str, str]:
    empty = set(DOMAINS) - {FEEDS[entry.feed].domain for entry in entries if entry.rows_loaded}

    def status(domain: str) -> str:
        if run.has_failed(domain):
            return "failed"
        if domain in empty:
            return "empty"
        return "published" if run.has_built(domain) else "skipped"

    statuses = {mart.schema: status(mart.schema) for mart in run.marts}
    if statuses[ACROSS_DOMAINS] == "published" and any(statuses[domain] in _STALE for domain in DOMAINS):
        statuses[ACROSS_DOMAINS] = "skipped"
    unparsed = {CUSTOM: "skipped"} if own_files(workspace) else {}
    return dict(sorted((unparsed | statuses).items()))
