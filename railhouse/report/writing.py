"""Writing the pages, and putting them in place together."""

import shutil
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import duckdb
from filelock import FileLock
from jinja2 import Environment, PackageLoader, StrictUndefined

from railhouse.errors import RailhouseError
from railhouse.landing.feeds import FEEDS
from railhouse.publishing.summary import period_table
from railhouse.report.pages import PAGES
from railhouse.report.parts import Page, Table, Tile
from railhouse.report.source import Source
from railhouse.report.tables import MOST_DOWNLOADED, listing, readable
from railhouse.spark.left_out import open_with_marts_left_out
from railhouse.storage import swap_in
from railhouse.workspace import Workspace

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["readable"] = readable
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}


def write_report(workspace: Workspace) -> Path:
    """It reads only what is published, so it can run during a build."""
    draft = workspace.published / ".report"
    with open_with_marts_left_out(workspace) as warehouse, FileLock(workspace.home / ".report.lock"):
        shutil.rmtree(draft, ignore_errors=True)
        try:
            _write(Source(warehouse), workspace, draft / "new")
            swap_in(draft / "new", workspace.report)
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise RailhouseError(f"{error}\nAn earlier release published this. Run `railhouse build` first.") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return workspace.report / "index.html"


def _write(source: Source, workspace: Workspace, folder: Path) -> None:
    (folder / "csv").mkdir(parents=True)
    own = files(__package__) / "static"
    for asset in (files("plotly") / "package_data" / "plotly.min.js", own / "report.js", own / "report.css"):
        (folder / asset.name).write_bytes(asset.read_bytes())
    for page in PAGES:
        text = _TEMPLATES.get_template("page.html").render(
            page=page,
            pages=PAGES,
            built_at=source.value("select max(built_at) from ops.fct_feeds"),
            published_at=datetime.fromtimestamp(workspace.published_database.stat().st_mtime, UTC).isoformat(),
            is_simulated=workspace.demo_marker.exists(),
            most_downloaded=MOST_DOWNLOADED,
            **_content(source, page, folder),
        )
        (folder / f"{page.name}.html").write_text(text, "utf-8")


def _content(source: Source, page: Page, folder: Path) -> dict[str, object]:
    with_rows = source.columns("select feed from ops.fct_feeds where rows_loaded > 0").get("feed", [])
    feeds = [feed for feed in FEEDS.values() if feed.domain == page.domain or feed.name in page.needs]
    lacks_files = not set(page.needs) <= set(with_rows)
    as_of = page.domain and source.value(f"select as_of_date from {period_table(page.domain)}")
    parts = list(page.parts(source)) if not page.domain or source.has_records(page.domain) else []
    shown = [page.domain] if page.domain else source.columns("from ops.fct_domains")["domain"]
    if page.across and len(source.warehouse.sql(page.across.query).limit(1)):
        parts, shown = [*parts, page.across], [*shown, "railway"]
    return {
        "as_of": as_of,
        "stale": source.records("from ops.fct_domains where is_stale and domain in $shown", shown=shown),
        "late_feeds": source.records("from ops.fct_feeds where is_stale and domain = $domain", domain=page.domain),
        "wanted": [feed for feed in feeds if feed.name not in with_rows] if lacks_files else [],
        "tiles": [part for part in parts if isinstance(part, Tile)],
        "cards": [
            (part, listing(source, part, folder, page.name) if isinstance(part, Table) else None)
            for part in parts
            if not isinstance(part, Tile)
        ],
    }
