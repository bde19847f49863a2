"""One file, of any size and in any supported form, as a stream of typed rows and rejections."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import pyarrow as pa

from railhouse.errors import FileRefusedError
from railhouse.landing.declarations import Feed
from railhouse.landing.file_conventions import corrections, first_guess
from railhouse.landing.headers import HeaderFinder, NotThisFeedError
from railhouse.landing.readers.containers import parts_of
from railhouse.landing.readers.tables import RawTable, Rejection
from railhouse.landing.rows import RowTyper
from railhouse.landing.values.conventions import Evidence
from railhouse.settings import Settings

REJECTIONS = pa.schema(
    {"part": pa.string(), "line_number": pa.int64(), "column_name": pa.string(), "reason": pa.string()}
)
BLOCKS_IN_FLIGHT = 3

Item = TypeVar("Item")
Result = TypeVar("Result")
# Typed rows, and the rejections among them.
Batch = tuple[pa.Table, pa.Table]


@dataclass
class Findings:
    rows_loaded: int = 0
    rows_rejected: int = 0
    rows_left_out: int = 0
    encodings: set[str] = field(default_factory=set)
    unused_headers: set[str] = field(default_factory=set)
    notes: set[str] = field(default_factory=set)
    has_decimal_points: bool = True
    evidence: defaultdict[str, Evidence] = field(default_factory=lambda: defaultdict(Evidence))


def convert(path: Path, feed: Feed, settings: Settings, write: Callable[[Iterator[Batch]], None]) -> Findings:
    """`write` is called a second time, to start afresh, if the file's conventions were not the first guess."""
    feed_settings = settings.of(feed)
    typer = RowTyper(feed, feed_settings, settings.timezone, first_guess(feed, feed_settings))
    findings = Findings()
    write(_batches(path, typer, findings))
    if corrected := corrections(feed, feed_settings, findings.evidence, findings.has_decimal_points):
        findings = Findings()
        write(_batches(path, replace(typer, conventions={**typer.conventions, **corrected}), findings))
    return findings


def _batches(path: Path, typer: RowTyper, findings: Findings) -> Iterator[Batch]:
    skipped: dict[str, NotThisFeedError] = {}
    has_table, part = False, ""
    try:
        for part, reader in parts_of(path, HeaderFinder(typer.feed, typer.settings), typer.settings.encoding):
            try:
                with reader as table:
                    has_table = True
                    yield from _typed_batches(table, part, typer, findings)
            except NotThisFeedError as error:
                skipped[part] = error
            except FileRefusedError as error:
                raise _within(part, error) from None
    except (FileRefusedError, MemoryError):
        raise
    # The unpacking, XML and Parquet libraries raise all sorts, and one odd file must not stop the others.
    except Exception as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise FileRefusedError(
            f"it is damaged, incomplete or in a form that cannot be read ({cause}); copy, unpack or save it again"
        ) from error
    if not has_table:
        raise _within(*next(iter(skipped.items()))) if skipped else FileRefusedError("it is an empty archive")
    findings.notes.update(f"'{part}' was skipped: it has no header of this feed" for part in skipped)


def _within(part: str, error: FileRefusedError) -> FileRefusedError:
    return FileRefusedError(f"in '{part}': {error}") if part else error


def _typed_batches(table: RawTable, part: str, typer: RowTyper, findings: Findings) -> Iterator[Batch]:
    findings.encodings.update(filter(None, [table.encoding]))
    findings.unused_headers.update(table.layout.unused_headers)
    findings.notes.update(table.layout.notes)
    findings.has_decimal_points &= table.has_decimal_points
    for block in in_parallel(partial(typer.type_block, layout=table.layout), table.blocks):
        findings.rows_loaded += len(block.rows)
        findings.rows_rejected += len(block.rejections)
        findings.rows_left_out += block.rows_left_out
        for name, evidence in block.evidence.items():
            findings.evidence[name].add(evidence)
        yield block.rows, _rejection_table(part, block.rejections)


def _rejection_table(part: str, rejections: list[Rejection]) -> pa.Table:
    rows = [{"part": part or None, **rejection._asdict()} for rejection in rejections]
    return pa.Table.from_pylist(rows, REJECTIONS)


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, on other threads, and only a few items ahead so that memory stays bounded."""
    with ThreadPoolExecutor(BLOCKS_IN_FLIGHT) as pool:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) == BLOCKS_IN_FLIGHT:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
