"""`railhouse build`: the same dbt run as `dbt build`, less what would change nothing."""

import hashlib
import sys
from collections.abc import Sequence

from railhouse.commands.dbt import run_dbt
from railhouse.errors import RailhouseError
from railhouse.landing import inbox
from railhouse.landing.feeds import DOMAINS, FEEDS
from railhouse.locking import lock
from railhouse.project import code_digest
from railhouse.publishing.reading import open_published
from railhouse.publishing.summary import summarise
from railhouse.settings import Settings, load_settings
from railhouse.workspace import DATABASE_NAME, Workspace

SOME_DOMAINS_FAILED = 3


def build(workspace: Workspace, only: Sequence[str] = (), full_refresh: bool = False) -> int:
    settings = load_settings(workspace)
    lock(workspace)
    inputs = _inputs_digest(workspace, settings, only)
    last_build = workspace.build / "last_build"
    if not full_refresh and last_build.exists() and last_build.read_text() == inputs + _outputs_digest(workspace):
        print("Nothing has changed since the last build.", summarise(workspace), sep="\n")
        return 0

    last_build.unlink(missing_ok=True)
    published_before = _stamp_of_published(workspace)
    left_out = [domain for domain in DOMAINS if domain not in (only or DOMAINS) or not _has_files(workspace, domain)]
    arguments = [argument for domain in left_out for argument in ("--exclude", f"tag:{domain}")]
    problems = run_dbt(
        workspace, ["build", "--exclude-resource-type=unit_test", *arguments, *["--full-refresh"] * full_refresh]
    )
    log_hint = f"dbt's log is in {workspace.build / 'logs'}."
    if _stamp_of_published(workspace) == published_before:
        raise RailhouseError("\n".join([*problems, f"Nothing was published. {log_hint}"]))
    if problems:
        print(*problems, log_hint, sep="\n", file=sys.stderr)
    print(summarise(workspace))
    if problems:
        with open_published(workspace) as warehouse:
            return SOME_DOMAINS_FAILED if len(warehouse.sql("from ops.fct_domains where status = 'published'")) else 1
    last_build.write_text(inputs + _outputs_digest(workspace))
    return 0


def _has_files(workspace: Workspace, domain: str) -> bool:
    feeds = [feed for feed in FEEDS.values() if feed.domain == domain]
    return any((workspace.landing / feed.name).exists() or inbox.files_of(workspace, feed) for feed in feeds)


def _inputs_digest(workspace: Workspace, settings: Settings, only: Sequence[str]) -> str:
    files = [(file.path, file.stamp) for feed in FEEDS.values() for file in inbox.files_of(workspace, feed)]
    return _digest(files, workspace.home, settings.model_dump_json(), code_digest(), sorted(only))


def _outputs_digest(workspace: Workspace) -> str:
    folders = (workspace.landing, workspace.private, workspace.registry, workspace.published)
    paths = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    return _digest([(path, inbox.stamp_of(path)) for path in paths], (workspace.build / DATABASE_NAME).exists())


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _stamp_of_published(workspace: Workspace) -> str | None:
    return inbox.stamp_of(workspace.published_database) if workspace.published_database.exists() else None
