"""Files that follow from the declarations of feeds and settings. `make reference` writes them."""

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from railhouse.landing.declarations import UNITS, Column, Kind
from railhouse.landing.feeds import FEEDS
from railhouse.landing.sources import OTHER_SOURCES
from railhouse.landing.stored_form import PROVENANCE
from railhouse.project import PROJECT
from railhouse.report.pages import PAGES
from railhouse.settings import FeedSettings, Settings
from railhouse.settings.section import Section
from railhouse.terminal import plain

NOTICE = "Written by `make reference` from the declarations in railhouse/{}."


def reference_files() -> dict[Path, str]:
    return {
        PROJECT / "models/marts/_exposures.yml": _exposures(),
        PROJECT / "models/staging/_sources.yml": _dbt_sources(),
        PROJECT / "docs/feeds.md": "\n".join(_feeds_page()),
        PROJECT / "docs/settings.md": "\n".join(_settings_page()),
    }


def _dbt_sources() -> str:
    provenance = [{"name": name, "description": description} for name, (_, description) in PROVENANCE.items()]
    feeds = [
        {
            "name": feed.name,
            "description": feed.description,
            "columns": [{"name": c.landed_name, "description": c.description} for c in feed.columns]
            + [dict(p) for p in provenance],
        }
        for feed in FEEDS.values()
    ]
    others = [{"name": name, "description": description} for name, description in OTHER_SOURCES.items()]
    source = {"name": "landing", "description": "Typed rows. Times are in UTC.", "tables": feeds + others}
    text = yaml.safe_dump({"sources": [source]}, sort_keys=False, default_flow_style=None, width=200)
    return f"# {NOTICE.format('landing')}\n{text}"


def _exposures() -> str:
    marts = {path.stem for path in PROJECT.glob("models/marts/*/*.sql")}

    def exposure(name: str, kind: str, description: str, reads: set[str]) -> dict[str, object]:
        refs = [f"ref('{mart}')" for mart in sorted(reads & marts)]
        return {
            "name": name,
            "type": kind,
            "description": description,
            "owner": {"name": "Railhouse"},
            "depends_on": refs,
        }

    def named_in(module: str) -> set[str]:
        source = inspect.getsource(sys.modules[module])
        helpers = re.findall(r"from (railhouse\.report\.pages\.\w+) import", source)
        return set(re.findall(r"\w+", source)).union(*map(named_in, helpers))

    exposures = [
        exposure(f"{page.title.lower()}_page", "dashboard", page.purpose, named_in(page.parts.__module__))
        for page in PAGES
    ]
    exposures.append(exposure("published_warehouse", "application", "DuckDB, Parquet and PostgreSQL, for BI.", marts))
    text = yaml.safe_dump({"exposures": [each for each in exposures if each["depends_on"]]}, sort_keys=False)
    return f"# {NOTICE.format('report/pages')}\n{text}"


def _type_of(column: Column) -> str:
    if column.kind is Kind.CHOICE:
        return ", ".join(f"`{choice}`" for choice in column.choices)
    bounds = " from {:,g} to {:,g}".format(*column.bounds) if column.bounds != Column.bounds else ""
    units = f" (units: {', '.join(UNITS[column.unit])})" if column.unit else ""
    return f"{column.kind}{bounds}{units}"


def _feeds_page() -> Iterator[str]:
    yield f"<!-- {NOTICE.format('landing/feeds')} -->\n# Feeds\n"
    yield "A feed's files go in `inbox/<feed>/`, in any sub-folders. Columns in bold are required."
    yield "[Your own data](your-data.md) says which forms of file and value are read.\n"
    for feed in FEEDS.values():
        yield f"## {feed.name}\n\n{feed.description}\n\n| Column | Type | Meaning |\n|---|---|---|"
        for column in feed.columns:
            name = f"**`{column.name}`**" if column.is_required else f"`{column.name}`"
            yield f"| {name} | {_type_of(column)} | {column.description} |"
        yield ""


def _settings_table(section: Section) -> Iterator[str]:
    yield "| Setting | Default | Meaning |\n|---|---|---|"
    for name, value in section:
        if not isinstance(value, Section) and name != "feeds":
            default = "" if value in (None, {}, []) else f"`{plain(value)}`"
            yield f"| `{name}` | {default} | {type(section).model_fields[name].description} |"
    yield ""


def _settings_page() -> Iterator[str]:
    yield f"<!-- {NOTICE.format('settings')} -->\n# Settings\n"
    yield "Settings go in the workspace's `railhouse.yml`, which is optional. `railhouse init` writes one with an"
    yield "example of each. An unknown or repeated name is an error.\n"
    yield from _settings_table(Settings())
    yield "## feeds.&lt;feed&gt;\n\nA change to these, or to `timezone`, lands the feed's files again.\n"
    yield from _settings_table(FeedSettings())
    for domain, section in Settings().sections().items():
        yield f"## {domain}\n"
        yield from _settings_table(section)


if __name__ == "__main__":
    for path, content in reference_files().items():
        path.write_text(content, encoding="utf-8")
