"""`railhouse build`: the same dbt run as `dbt build`, less what would change nothing."""

import hashlib
import sys
from collections.abc import Sequence
from functools import partial

from railhouse.errors import SOME_DOMAINS_FAILED, RailhouseError, with_advice
from railhouse.landing import inbox
from railhouse.landing.erasures import Erasures
from railhouse.landing.feeds import DOMAINS, FEEDS
from railhouse.locking import lock
from railhouse.own_models import as_package, own_files
from railhouse.project import code_digest
from railhouse.publishing.postgres_address import public_address
from railhouse.publishing.reading import open_published
from railhouse.publishing.summary import summarise
from railhouse.settings import Settings, load_settings
from railhouse.workspace import DATABASE_NAME, Workspace


def build(workspace: Workspace, only: Sequence[str] = (), full_refresh: bool = False, target: str | None = None) -> int:
    settings = load_settings(workspace)
    settings = settings.model_copy(update={"target": target or settings.target})
    lock(workspace)
    if Erasures.load(workspace).is_unfinished:
        from railhouse.erasure.purging import finish_erasures

        finish_erasures(workspace)
    inputs = _inputs_digest(workspace, settings, only)
    last_build = workspace.build / "last_build"
    is_unchanged = last_build.exists() and last_build.read_text() == inputs + _outputs_digest(workspace)
    if is_unchanged and not full_refresh and not _has_a_feed_gone_stale(workspace, settings):
        print("Nothing has changed since the last build.", summarise(workspace), sep="\n")
        return 0

    last_build.unlink(missing_ok=True)
    published_before = _stamp_of_published(workspace)
    arguments = [
        "build",
        "--exclude-resource-type=unit_test",
        "--exclude-resource-type=exposure",
        *_exclusions(workspace, only),
    ]
    problems = _run(workspace, arguments + ["--full-refresh"] * full_refresh, settings.target)
    told = with_advice("\n".join([*problems, f"dbt's log is in {workspace.build / 'logs'}."]))
    if _stamp_of_published(workspace) == published_before:
        raise RailhouseError(f"{told}\nNothing was published.")
    if problems:
        print(told, file=sys.stderr)
    print(summarise(workspace))
    if problems:
        with open_published(workspace) as warehouse:
            return SOME_DOMAINS_FAILED if len(warehouse.sql("from ops.fct_domains where status = 'published'")) else 1
    last_build.write_text(inputs + _outputs_digest(workspace))
    return 0


def _run(workspace: Workspace, arguments: list[str], target: str) -> list[str]:
    from railhouse.commands.dbt import DbtStartError, run_dbt

    run = partial(run_dbt, workspace, arguments, target=target)
    if not own_files(workspace):
        return run()
    try:
        return run(packages=as_package(workspace))
    except DbtStartError as error:
        # A slip in one of the user's models must not hold up all the others.
        return [f"In {workspace.own_models}: {error}", *run()]


def _exclusions(workspace: Workspace, only: Sequence[str]) -> list[str]:
    """What reads a domain that was left out goes stale with it. One without files holds nothing up."""
    empty = [domain for domain in DOMAINS if not _has_files(workspace, domain)]
    left_out = [domain for domain in DOMAINS if domain not in (*(only or DOMAINS), *empty)]
    return [*(f"--exclude=tag:{domain}" for domain in empty), *(f"--exclude=tag:{domain}+" for domain in left_out)]


def _has_files(workspace: Workspace, domain: str) -> bool:
    feeds = [feed for feed in FEEDS.values() if feed.domain == domain]
    return any((workspace.landing / feed.name).exists() or inbox.files_of(workspace, feed) for feed in feeds)


def _has_a_feed_gone_stale(workspace: Workspace, settings: Settings) -> bool:
    with open_published(workspace) as warehouse:
        # Written out, since binding a value makes DuckDB import pandas.
        return bool(
            len(warehouse.sql(f"from ops.fct_feeds where stale_at < '{settings.local_now()}' and not is_stale"))
        )


def _inputs_digest(workspace: Workspace, settings: Settings, only: Sequence[str]) -> str:
    files = [(file.location, file.stamp) for feed in FEEDS.values() for file in inbox.files_of(workspace, feed)]
    files += [(str(path), inbox.stamp_of(path)) for path in own_files(workspace)]
    return _digest(files, workspace.home, settings.model_dump_json(), code_digest(), sorted(only), public_address())


def _outputs_digest(workspace: Workspace) -> str:
    folders = (workspace.landing, workspace.private, workspace.registry, workspace.published / "parquet")
    return _digest(
        *map(inbox.stamps_in, folders), _stamp_of_published(workspace), (workspace.build / DATABASE_NAME).exists()
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _stamp_of_published(workspace: Workspace) -> str | None:
    return inbox.stamp_of(workspace.published_database) if workspace.published_database.exists() else None
