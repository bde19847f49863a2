"""The `railhouse` command. Each command imports its work when it runs, so that the others start quickly."""

import io
import sqlite3
import sys
from pathlib import Path
from typing import Any

import click

from railhouse.errors import RailhouseError, with_advice
from railhouse.landing.feeds import DOMAINS, FEEDS
from railhouse.processes import collect_garbage_rarely, end_with_parent, import_arrow_quickly
from railhouse.workspace import HOME_VARIABLE, Workspace

home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    help=f"The workspace. By default ${HOME_VARIABLE}, else ./workspace.",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (RailhouseError, OSError, sqlite3.Error) as error:
            raise click.ClickException(with_advice(str(error))) from None


def _chosen(home: Path | None) -> Path | None:
    """--home may come before the command's name or after it."""
    return home or click.get_current_context().find_root().params["home"]


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="railhouse")
@home_option
def main(home: Path | None) -> None:
    """An open analytics warehouse for railways."""
    collect_garbage_rarely()
    end_with_parent()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


@main.command()
@home_option
def init(home: Path | None) -> None:
    """Make a workspace, with commented settings and a template for each feed."""
    from railhouse.commands.init import init

    init(Workspace.find(_chosen(home)))


@main.command()
@home_option
@click.option("--only", type=click.Choice(DOMAINS), multiple=True, help="Build this domain; the others go stale.")
@click.option("--full-refresh", is_flag=True, help="Compute everything again from the landed rows.")
@click.option("--target", type=click.Choice(["duckdb", "spark"]), help="The engine, in place of the settings' own.")
def build(home: Path | None, only: tuple[str, ...], full_refresh: bool, target: str | None) -> None:
    """Land new files, build and test the tables, and publish them.

    Exits with 0 if every domain was published, 3 if only some were, and 1 if nothing was.
    """
    from railhouse.commands.build import build

    sys.exit(build(Workspace.find(_chosen(home)), only, full_refresh, target))


@main.command()
@home_option
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--feed", type=click.Choice(list(FEEDS)), required=True)
def check(home: Path | None, file: Path, feed: str) -> None:
    """Print a file's typed rows as CSV, and its problems. Changes nothing.

    Exits with 1 if the file would be refused.
    """
    import_arrow_quickly()
    from railhouse.commands.check import check

    check(Workspace.find(_chosen(home)), file, FEEDS[feed])


@main.command()
@home_option
@click.argument("query")
@click.option("--csv", "as_csv", is_flag=True, help="Print every row, as CSV.")
def sql(home: Path | None, query: str, as_csv: bool) -> None:
    """Query the published warehouse."""
    from railhouse.commands.sql import sql

    sql(Workspace.find(_chosen(home)), query, as_csv)


@main.command()
@click.option("--home", type=click.Path(file_okay=False, path_type=Path), help="Where to put it. By default ./demo.")
@click.option(
    "--scale", type=click.FloatRange(0.01, 1000), default=1, show_default=True, help="A multiple of the usual size."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def demo(home: Path | None, scale: float, seed: int) -> None:
    """Simulate a railway, then build and publish it."""
    from railhouse.commands.demo import demo

    sys.exit(demo(Workspace.find(_chosen(home) or Path("demo")), scale, seed))


domain_argument = click.argument("domain", type=click.Choice(DOMAINS))


@main.command()
@home_option
@domain_argument
def train(home: Path | None, domain: str) -> None:
    """Train challengers. Each serves from the next build, unless it is worse than the champion."""
    from railhouse.commands.learn import train

    train(Workspace.find(_chosen(home)), domain)


@main.command()
@home_option
@domain_argument
@click.option("--segment", nargs=2, metavar="ORIGIN DESTINATION", help="Only passengers between these two cities.")
def compare(home: Path | None, domain: str, segment: tuple[str, str] | None) -> None:
    """Score every method of the domain's paper, and publish the scores."""
    from railhouse.commands.learn import compare

    if segment and domain != "passengers":
        raise click.UsageError("--segment is for passengers.")
    only = {"origin_city": segment[0], "destination_city": segment[1]} if segment else {}
    sys.exit(compare(Workspace.find(_chosen(home)), domain, only))


@main.command()
@home_option
@click.argument("action", type=click.Choice(["list", "promote", "rollback"]), default="list")
@click.argument("name", required=False)
def models(home: Path | None, action: str, name: str | None) -> None:
    """List the models, `promote MODEL`, or `rollback TASK` to its earlier model."""
    from railhouse.commands.models import models

    models(Workspace.find(_chosen(home)), action, name)


@main.command()
@home_option
@click.option("--with-hold-out", is_flag=True, help="Also list the control group, who must not be contacted.")
def campaign(home: Path | None, with_hold_out: bool) -> None:
    """Print the campaign list as CSV, with real passenger ids."""
    from railhouse.commands.campaign import campaign

    campaign(Workspace.find(_chosen(home)), with_hold_out)


@main.command()
@home_option
@click.option("--passenger", metavar="ID", multiple=True, help="A passenger or purchaser, as your files name them.")
@click.option("--driver", metavar="ID", multiple=True)
@click.option("--file", metavar="PATH", multiple=True, help="A wrong file: its path, or its hash in ops.fct_files.")
def erase(home: Path | None, passenger: tuple[str, ...], driver: tuple[str, ...], file: tuple[str, ...]) -> None:
    """Remove people, or withdraw wrong files, for good. Each option can be repeated. It ends with a full build."""
    from railhouse.commands.erase import erase

    if not (passenger or driver or file):
        raise click.UsageError("Name a --passenger, a --driver or a --file.")
    sys.exit(erase(Workspace.find(_chosen(home)), {"passenger": passenger, "driver": driver}, file))


@main.command()
@home_option
@click.option("--once", type=click.Choice(["refresh", "retrain"]), help="Run this flow now, and stop.")
def schedule(home: Path | None, once: str | None) -> None:
    """Run the refresh and retrain flows on the crons in the settings, until stopped.

    Uses the Prefect server at $PREFECT_API_URL, or else starts one on this machine.
    """
    from railhouse.commands.schedule import schedule

    sys.exit(schedule(Workspace.find(_chosen(home)), once))


@main.command()
@home_option
def report(home: Path | None) -> None:
    """Write pages about the published warehouse, which open offline."""
    from railhouse.commands.report import report

    report(Workspace.find(_chosen(home)))


@main.command()
@home_option
@click.argument("question", required=False)
@click.option("--csv", "as_csv", is_flag=True, help="Print every row, as CSV.")
@click.option("--sql", "as_sql", is_flag=True, help="Print its SQL, to adapt or to paste in a BI tool.")
def ask(home: Path | None, question: str | None, as_csv: bool, as_sql: bool) -> None:
    """Answer one of the ready questions, or list them."""
    from railhouse.commands.ask import ask

    ask(Workspace.find(_chosen(home)), question, as_csv, as_sql)
