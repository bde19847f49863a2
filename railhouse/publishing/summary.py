"""What a build did, in a few lines. It is read from the published warehouse, so it says what analysts see."""

import shlex
from collections.abc import Iterator

import duckdb

from railhouse.errors import suggestion
from railhouse.landing import inbox
from railhouse.landing.feeds import DOMAINS, FEEDS
from railhouse.publishing.reading import open_published
from railhouse.terminal import printable
from railhouse.workspace import Workspace

MOST_LISTED = 10
# Tables worth a first look, with the order to see them in.
FIRST_LOOKS = {
    "passengers.fct_segment_competition": "hidden_trips desc",
    "equipment.fct_fault_risks": "as_of_date desc, probability desc",
    "track.fct_work_plan": "priority",
    "safety.fct_safety_places": "runs_alerted desc",
    "safety.fct_safety_runs": "run_on desc",
    "driving.dim_driving_modes": "share desc",
    "driving.fct_section_runs": "started_at desc",
    "track.fct_passes": "started_at desc",
    "equipment.dim_trains": "train_id",
}
_FILE_REMARKS = {
    "status = 'refused' and is_in_inbox": "'Refused ' || file || ': ' || reason",
    "has_old_settings": "file || ' keeps rows read with earlier settings: ' || coalesce(reason, 'the file is gone')",
}


def summarise(workspace: Workspace) -> str:
    with open_published(workspace) as warehouse:
        lines = [
            *_simulated(workspace),
            *_files(warehouse),
            *_strays(workspace),
            *(f"{remark}." for remark in stale_feeds(warehouse).values()),
            *_domains(warehouse),
            *_tasks(warehouse),
            "",
            *_next_steps(warehouse, workspace),
        ]
    return "\n".join(map(printable, lines))


def _simulated(workspace: Workspace) -> list[str]:
    return ["This workspace's data is simulated."] if workspace.demo_marker.exists() else []


def _listed(warehouse: duckdb.DuckDBPyConnection, query: str, table: str = "ops.fct_files") -> Iterator[str]:
    lines = warehouse.execute(query).fetchall()
    yield from (f"  {line}" for (line,) in lines[:MOST_LISTED])
    if len(lines) > MOST_LISTED:
        yield f"  and {len(lines) - MOST_LISTED:,} more like these, in {table}"


def _files(warehouse: duckdb.DuckDBPyConnection) -> Iterator[str]:
    ((loaded, duplicate, refused, rows, rejected, left_out),) = warehouse.execute("""
        select
            count(*) filter (status = 'loaded'),
            count(*) filter (status = 'duplicate' and is_in_inbox),
            count(*) filter (status = 'refused' and is_in_inbox),
            coalesce(sum(rows_loaded), 0), coalesce(sum(rows_rejected), 0), coalesce(sum(rows_left_out), 0)
        from ops.fct_files
    """).fetchall()
    yield f"Files: {loaded:,} loaded, {duplicate:,} duplicate, {refused:,} refused."
    files = "(select *, feed || '/' || path as file from ops.fct_files)"
    for condition, line in _FILE_REMARKS.items():
        yield from _listed(warehouse, f"select {line} from {files} where {condition} order by file_number desc")
    yield from _listed(
        warehouse,
        f"""
        select max_by(file, file_number) || if(count(*) > 1, format(' and {{:,}} more: ', count(*) - 1), ': ') || note
        from (select *, unnest(split(notes, chr(10))) as note from {files} where is_in_inbox)
        group by feed, note order by max(file_number) desc, note
        """,
    )

    yield f"Rows: {rows:,} loaded, {rejected:,} rejected" + (
        f", {left_out:,} left out by `keep` or erased." if left_out else "."
    )
    yield from _listed(
        warehouse,
        """
        select format(
            '{}/{}: {:,} rejected, such as line {}: {} {}', feed, path, count(*), min(line_number),
            min_by(coalesce(column_name, 'it'), (line_number, part)), min_by(rejected.reason, (line_number, part))
        )
        from ops.fct_rejected_rows as rejected join ops.fct_files using (feed, path, content_hash)
        where is_in_inbox group by feed, path, file_number order by file_number desc
        """,
        "ops.fct_rejected_rows",
    )


def _strays(workspace: Workspace) -> Iterator[str]:
    for name in inbox.strays(workspace)[:MOST_LISTED]:
        yield f"Not read: inbox/{name} is not a feed's folder; {suggestion(name, FEEDS)}"


def stale_feeds(warehouse: duckdb.DuckDBPyConnection) -> dict[str, str]:
    feeds = warehouse.sql("select feed, last_landed_at from ops.fct_feeds where is_stale order by 1").fetchall()
    return {feed: f"Stale: no new {feed} file since {landed_at:%Y-%m-%d %H:%M}" for feed, landed_at in feeds}


def _domains(warehouse: duckdb.DuckDBPyConnection) -> Iterator[str]:
    for domain, status, built_at in warehouse.execute(
        "select domain, status, built_at from ops.fct_domains order by 1"
    ).fetchall():
        if status == "empty":
            yield f"{domain}: no data yet."
        elif status != "published":
            kept = f"its tables are stale, from {built_at:%Y-%m-%d %H:%M}" if built_at else "its tables are empty"
            yield f"{domain}: {status}; {kept}."
        elif domain in DOMAINS:
            yield from _period(warehouse, domain)


def _tasks(warehouse: duckdb.DuckDBPyConnection) -> Iterator[str]:
    query = """
        select task, model_id, method, note, retraining_reason from ops.fct_model_status
        left join (select model_id, method from ops.fct_model_runs) using (model_id) order by task
    """
    for task, model_id, method, note, retraining_reason in warehouse.execute(query).fetchall():
        serving = model_id and f"Scored by {model_id} ({method})."
        due = retraining_reason and f"It is due for `railhouse train`: {retraining_reason}."
        yield f"  {task}: " + " ".join(filter(None, [serving, note, due]))


def period_table(domain: str) -> str:
    return "passengers.dim_period" if domain == "passengers" else f"{domain}.dim_{domain}_period"


def _period(warehouse: duckdb.DuckDBPyConnection, domain: str) -> Iterator[str]:
    period_row = warehouse.table(period_table(domain))
    row = dict(zip(period_row.columns, next(iter(period_row.fetchall()), ()), strict=False))
    as_of, used, waiting, remarks = map(row.get, ("as_of_date", "records_used", "records_waiting", "remarks"))
    period = f" as of {as_of}, from {used:,} records" if as_of else ", but with no records to use yet"
    yield f"{domain}: published{period}" + (f"; dated later and waiting: {waiting:,}." if waiting else ".")
    if remarks:
        yield f"  {remarks}"


def _next_steps(warehouse: duckdb.DuckDBPyConnection, workspace: Workspace) -> Iterator[str]:
    home = f"--home {shlex.quote(str(workspace.home))}"
    yield f"Results: {workspace.published_database}, and Parquet files beside it."
    if table := next((table for table in FIRST_LOOKS if len(warehouse.table(table))), None):
        yield f'Try: railhouse sql {home} "select * from {table} order by {FIRST_LOOKS[table]} limit 10"'
    elif not warehouse.execute("from ops.fct_domains where is_stale").fetchall():
        yield f"To add data, put your exports in their feed's folder in {workspace.inbox} and build again."
        yield f"`railhouse init {home}` makes a template for each feed, and `railhouse demo` shows a simulated railway."
