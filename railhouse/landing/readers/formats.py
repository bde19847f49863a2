"""Kinds of file that one feed reads in a way of its own."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from railhouse.landing.declarations import Feed
from railhouse.landing.headers import HeaderFinder
from railhouse.landing.readers import dr_train, geojson, phyphox
from railhouse.landing.readers.containers import Part
from railhouse.landing.readers.tables import RawBlock, RawTable
from railhouse.settings import FeedSettings

BLOCK_ROWS = 200_000

# Each takes a file, its name in the inbox and the feed's settings. It gives None for a file that is not its kind.
FORMATS: dict[str, Callable[[Path, str, FeedSettings], pa.Table | None]] = {
    "geojson": geojson.centrelines,
    "dr_train_layout": dr_train.layout,
    "dr_train_fixes": dr_train.fixes,
    "dr_train_samples": dr_train.samples,
    "phyphox_fixes": phyphox.fixes,
    "phyphox_samples": phyphox.samples,
}


def own_parts(path: Path, name: str, feed: Feed, settings: FeedSettings) -> list[Part]:
    for format_name in feed.formats:
        if (rows := FORMATS[format_name](path, name, settings)) is not None:
            # DR-Train does not state the unit of its samples.
            own = FeedSettings(
                constants=settings.constants, units=settings.units if format_name == "dr_train_samples" else {}
            )
            lenient = replace(feed, columns=tuple(replace(column, is_required=False) for column in feed.columns))
            layout = HeaderFinder(lenient, own).layout(rows.column_names)
            return [("", nullcontext(RawTable(layout, _blocks(rows), settings=own)))]
    return []


def _blocks(rows: pa.Table) -> Iterator[RawBlock]:
    for start in range(0, len(rows), BLOCK_ROWS):
        block = rows.slice(start, BLOCK_ROWS)
        yield RawBlock([column.combine_chunks() for column in block.columns], start + 1 + np.arange(len(block)))
