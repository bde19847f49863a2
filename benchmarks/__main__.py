"""`make benchmark`, or `make benchmark ARGS="landing --tickets 1000000"`."""

from collections.abc import Callable
from pathlib import Path

import click

from benchmarks import (
    analysts,
    attention,
    binning,
    building,
    cleaning,
    devices,
    engines,
    forecasts,
    generators,
    group_controls,
    landing,
    modes,
    safety,
    scaling,
    track_accuracy,
    ucr,
)
from benchmarks.data import exports

# Each benchmark, and the tickets that it uses by default.
BENCHMARKS = {
    "landing": (landing.run, 20_000_000),
    "engines": (engines.run, 20_000_000),
    "daily": (building.one_more_day, 20_000_000),
    "memory": (building.first_build, 100_000_000),
    "spark": (scaling.run, 3_000_000),
    "analysts": (analysts.run, 20_000_000),
    # About the paper's 401,300 passengers.
    "forecasts": (forecasts.run, 3_900_000),
}
WITH_OWN_FILES = {"cleaning": cleaning.run, "binning": binning.run}
WITHOUT_TICKETS: dict[str, Callable[[], object]] = {
    "attention": attention.training_step,
    "acm": attention.acm_accuracy,
    "group_ceiling": group_controls.ceiling,
    "group_habits": group_controls.planted_habits,
    "generators": generators.run,
    "track": track_accuracy.run,
    "krri": safety.krri,
    "flange": safety.flange_contact,
    "modes": modes.accuracy,
    "many_runs": modes.papers_size,
    "ucr": ucr.run,
    "devices": devices.run,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*BENCHMARKS, *WITHOUT_TICKETS, *WITH_OWN_FILES]))
@click.option("--tickets", type=int, help="In place of each benchmark's own size.")
@click.option("--seed", default=1, show_default=True)
@click.option("--scratch", type=click.Path(path_type=Path), default="target/benchmarks", show_default=True)
def main(names: tuple[str, ...], tickets: int | None, seed: int, scratch: Path) -> None:
    """Run the named benchmarks, or all of them. The largest needs about 50 GB of disk."""
    for name in names or [*BENCHMARKS, *WITHOUT_TICKETS, *WITH_OWN_FILES]:
        if name in WITH_OWN_FILES:
            WITH_OWN_FILES[name](scratch.resolve(), seed)
            continue
        if name in WITHOUT_TICKETS:
            WITHOUT_TICKETS[name]()
            continue
        run, usual_tickets = BENCHMARKS[name]
        print(f"{name}: {tickets or usual_tickets:,} simulated tickets", flush=True)
        run(exports(scratch.resolve(), tickets or usual_tickets, seed))


if __name__ == "__main__":
    main()
