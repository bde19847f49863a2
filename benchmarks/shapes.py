"""The same number of tickets, and ten times as many, in each shape that files come in."""

from pathlib import Path

from benchmarks.passengers import building, landing
from benchmarks.passengers.tickets import SHAPES, exports

# A sheet ends at a million rows, and is read a cell at a time.
TICKETS, IN_WORKBOOKS = 200_000, 20_000


def run(scratch: Path, seed: int) -> None:
    for name, shape in SHAPES.items():
        usual = IN_WORKBOOKS if shape.is_in_workbooks else TICKETS
        for tickets in (usual, 10 * usual):
            print(f"{name}, {tickets:,} tickets")
            building.first_build(folder := exports(scratch, tickets, seed, name))
        landing.run(folder)
