"""What needs attention, and whether the data can be relied on."""

from collections.abc import Iterator

from railhouse.landing.feeds import DOMAINS
from railhouse.report.parts import Chart, Page, Part, Table, Tile
from railhouse.report.plots import BLUE, ORANGE, RED, bars, figure
from railhouse.report.source import Source, split


def parts(source: Source) -> Iterator[Part]:
    domains = {row["domain"]: row for row in source.records("from ops.fct_domains")}
    blind = [domain for domain in DOMAINS if domains[domain]["status"] != "published" or not source.has_records(domain)]
    is_known = len(blind) < len(DOMAINS) and not domains["railway"]["is_stale"]
    for urgency in ("today", "this week"):
        count = source.value(f"select count(*) from railway.fct_actions where urgency = '{urgency}'")
        yield Tile(f"To do {urgency}", count if is_known or count else None, is_alarm=urgency == "today")
    yield Tile("Refused files", source.value("select sum(files_refused) from ops.fct_feeds"), is_alarm=True)
    yield Tile("Stale feeds", source.value("select count(*) from ops.fct_feeds where is_stale"), is_alarm=True)
    yield Tile("Domains up to date", len(DOMAINS) - len(blind), f"of {len(DOMAINS)}")
    gaps = f"Nothing current is known of {', '.join(blind)}." if blind else ""
    unscored = source.value(
        "select string_agg(task, ', ' order by task) from ops.fct_model_status where model_id is null"
    )
    gaps += f" There is no model yet for: {unscored}." if unscored else ""
    yield Table(
        "What needs attention",
        """
        select priority as "No.", urgency as "Urgency", subject as "What", action as "Action", evidence as "Evidence",
            as_of_date as "As of"
        from railway.fct_actions order by priority
        """,
        "Nothing needs attention.",
        gaps and f"Nothing is listed. {gaps}",
        gaps,
    )
    actions = source.columns("""
        select domain as "Domain", urgency, count(*) as "Actions" from railway.fct_actions group by all
        order by min(priority)
    """)
    colours = {"today": RED, "this week": ORANGE, "to plan": BLUE}
    stacks = (bars(rows, "Actions", "Domain", name, colours[name]) for name, rows in split(actions, "urgency").items())
    if actions:
        yield Chart.single(
            "Actions by domain", figure(*stacks, barmode="stack", height=250, legend={"traceorder": "normal"}), ""
        )
    yield Table(
        "Domains",
        """
        select domain as "Domain", if(status = 'empty', 'no data', status) as "Status", built_at as "Tables built"
        from ops.fct_domains where domain not in ('ops', 'railway') order by 1
        """,
        is_wide=not actions,
    )
    yield Table(
        "Refused files",
        """
        select feed as "Feed", path as "File", reason as "Reason", landed_at as "Seen"
        from ops.fct_files where status = 'refused' and is_in_inbox order by file_number desc
        """,
        "No file was refused.",
    )
    yield Table(
        "Freshness",
        """
        select feed as "Feed",
            case when rows_loaded = 0 then 'no data' when is_stale then 'stale' when stale_at is null then 'loaded'
                else 'on time' end as "Status",
            newest_record_at as "Newest record", last_landed_at as "Last file", stale_at as "Next due by",
            files_loaded as "Files", rows_loaded as "Rows"
        from ops.fct_feeds order by is_stale desc, rows_loaded = 0, stale_at is null, feed
        """,
    )
    yield Table(
        "Files with rejected rows",
        """
        select feed as "Feed", path as "File", rows_rejected as "Rejected rows", rows_read as "Of",
            min_by(concat('Line ', line_number, ': ', coalesce(column_name, 'it'), ' ', rejected.reason),
                line_number) as "Such as"
        from ops.fct_files join ops.fct_rejected_rows as rejected using (feed, path, content_hash)
        group by 1, 2, 3, 4, content_hash order by rows_rejected / rows_read desc, path
        """,
        "No row was rejected.",
    )


PAGE = Page("index", "Overview", "What needs attention across the railway, most urgent first.", parts)
