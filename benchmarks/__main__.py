"""`make benchmark`, or `make benchmark ARGS="landing daily --tickets 1000000 --shape skewed"`."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks import demo, interfaces, railways, shapes, small_builds
from benchmarks.driving import modes, ucr
from benchmarks.equipment import cleaning, devices, generators
from benchmarks.passengers import acm, analysts, attention, building, engines, forecasts, group_controls, landing, spark
from benchmarks.passengers.tickets import SHAPES, exports
from benchmarks.safety import flange, krri
from benchmarks.track import accuracy, binning

# On the whole railway, with the sizes that each uses by default.
ON_RAILWAYS = {
    "interfaces": (interfaces.run, ("tiny", "usual", "large")),
    "small_builds": (small_builds.run, ("tiny",)),
    "compare": (interfaces.compare, ("tiny", "usual", "large")),
}
# On tickets, with their number by default.
ON_TICKETS = {
    "landing": (landing.run, 20_000_000),
    "engines": (engines.run, 20_000_000),
    "daily": (building.one_more_day, 20_000_000),
    "memory": (building.first_build, 100_000_000),
    "spark": (spark.run, 3_000_000),
    "analysts": (analysts.run, 20_000_000),
    # About the paper's 401,300 passengers.
    "forecasts": (forecasts.run, 3_900_000),
}
ON_OWN_FILES = {"demo": demo.run, "shapes": shapes.run, "cleaning": cleaning.run, "binning": binning.run}
ON_FIXED_DATA: dict[str, Callable[[], object]] = {
    "attention": attention.run,
    "acm": acm.run,
    "group_ceiling": group_controls.ceiling,
    "group_habits": group_controls.planted_habits,
    "generators": generators.run,
    "devices": devices.run,
    "track": accuracy.run,
    "krri": krri.run,
    "flange": flange.run,
    "modes": modes.accuracy,
    "paper_preset": modes.papers_networks,
    "many_runs": modes.papers_size,
    "ucr": ucr.run,
}
NAMES = [*ON_RAILWAYS, *ON_OWN_FILES, *ON_TICKETS, *ON_FIXED_DATA]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--size", "sizes", type=click.Choice(list(railways.SIZES)), multiple=True, help="Of the railway.")
@click.option("--tickets", type=int, help="In place of each benchmark's own number.")
@click.option("--shape", type=click.Choice(list(SHAPES)), default="monthly", show_default=True, help="Of the tickets.")
@click.option("--seed", default=11, show_default=True)
@click.option(
    "--scratch", type=click.Path(path_type=Path, resolve_path=True), default="target/benchmarks", show_default=True
)
def main(
    names: tuple[str, ...], sizes: tuple[str, ...], tickets: int | None, shape: str, seed: int, scratch: Path
) -> None:
    """Run the named benchmarks, or all of them, which takes some hours and about 50 GB of disk."""
    # Simulated data must reach nobody's servers.
    for variable in ("RAILHOUSE_POSTGRES_URL", "RAILHOUSE_WEBHOOK_URL", "PREFECT_API_URL"):
        os.environ.pop(variable, None)
    for name in names or NAMES:
        print(f"\n== {name}")
        if name in ON_RAILWAYS:
            run, usual_sizes = ON_RAILWAYS[name]
            for size in sizes or usual_sizes:
                print(f"The {size} railway")
                run(railways.exports(scratch, size, seed))
        elif name in ON_TICKETS:
            run, usual_tickets = ON_TICKETS[name]
            print(f"{tickets or usual_tickets:,} tickets, {shape}")
            run(exports(scratch, tickets or usual_tickets, seed, shape))
        elif name in ON_OWN_FILES:
            ON_OWN_FILES[name](scratch, seed)
        else:
            ON_FIXED_DATA[name]()


if __name__ == "__main__":
    main()
