"""One file, of any size and in any supported form, as a stream of typed rows and rejections."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import pyarrow as pa

from railhouse.errors import OUT_OF_SPACE, FileRefusedError
from railhouse.landing import limits
from railhouse.landing.arrow_types import typed_schema
from railhouse.landing.declarations import Feed
from railhouse.landing.file_conventions import corrections, first_guess
from railhouse.landing.headers import HeaderFinder, NotThisFeedError
from railhouse.landing.readers.containers import parts_of
from railhouse.landing.readers.formats import own_parts
from railhouse.landing.readers.tables import RawTable, Rejection
from railhouse.landing.rows import RowTyper
from railhouse.landing.signals import SignalProfile, signal_fields
from railhouse.landing.values.conventions import Evidence
from railhouse.parallel import in_parallel
from railhouse.settings import Settings

REJECTIONS = pa.schema(
    {"part": pa.string(), "line_number": pa.int64(), "column_name": pa.string(), "reason": pa.string()}
)

Value = TypeVar("Value")
# Typed rows, and the rejections among them.
Batch = tuple[pa.Table, pa.Table]
# Whether a table has decimal points, and a column. Tables of one file share conventions only if they agree in that.
Styled = tuple[bool, str]


@dataclass
class Findings:
    rows_loaded: int = 0
    rows_rejected: int = 0
    rows_left_out: int = 0
    encodings: set[str] = field(default_factory=set)
    unused_headers: set[str] = field(default_factory=set)
    notes: set[str] = field(default_factory=set)
    evidence: defaultdict[Styled, Evidence] = field(default_factory=lambda: defaultdict(Evidence))
    signals: dict[str, SignalProfile] = field(default_factory=dict)


def convert(
    path: Path, name: str, feed: Feed, settings: Settings, write: Callable[[pa.Schema, Iterator[Batch]], None]
) -> Findings:
    """`write` is called again, to start afresh, if the file's start was no guide to the rest.

    `name` is the one that the file first landed under.
    """
    feed_settings = settings.of(feed)
    typer = RowTyper(feed, feed_settings, settings.timezone, first_guess(feed, feed_settings))

    def read(decided: dict[Styled, str], schema: pa.Schema | None) -> tuple[Findings, bool]:
        findings = Findings()
        batches = _batches(path, name, typer, decided, findings)
        first = list(islice(batches, 1))
        schema = _schema(feed, findings) if schema is None else schema
        write(schema, ((_conformed(rows, schema), rejections) for rows, rejections in chain(first, batches)))
        return findings, schema.equals(_schema(feed, findings))

    decided, schema = dict[Styled, str](), None
    while True:
        findings, had_every_column = read(decided, schema)
        # Rows that a wrong date order rejected show their signals only on the next reading.
        found = {
            (style, column): convention
            for style in (True, False)
            for column, convention in corrections(
                feed, feed_settings, _in_style(findings.evidence, style), style
            ).items()
        }
        if had_every_column and found.keys() <= decided.keys():
            return findings
        decided, schema = found | decided, _schema(feed, findings)


def _in_style(by_column: Mapping[Styled, Value], style: bool) -> dict[str, Value]:
    return {column: value for (own, column), value in by_column.items() if own == style}


def _schema(feed: Feed, findings: Findings) -> pa.Schema:
    return pa.schema([*typed_schema(feed), *signal_fields(findings.signals)])


def _conformed(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    present = dict(zip(rows.column_names, rows.columns, strict=True))
    return pa.table(
        [present[f.name] if f.name in present else pa.nulls(len(rows), f.type) for f in schema], schema=schema
    )


def _named(table: RawTable, names: Iterable[str], typer: RowTyper) -> dict[str, str]:
    """What the member's name says, or else its archive's."""
    if typer.settings.file_name:
        form, columns, read = typer.settings.file_name, typer.settings.named_columns, typer.settings.named_by
    elif file_names := typer.feed.file_names:
        form, columns, read = file_names.form, list(file_names.columns), file_names.read
    else:
        return {}
    named: dict[str, str] = next(filter(None, map(read, names)), {})
    for column in columns:
        is_given = column in {*table.layout.positions, *typer.settings.constants, *named}
        if typer.feed.by_name[column].is_required and not is_given:
            raise FileRefusedError(
                f"it has no {column}: name it {form}, add that column, or map yours in feeds.{typer.feed.name}.columns"
            )
    return named


def _batches(path: Path, name: str, typer: RowTyper, decided: dict[Styled, str], findings: Findings) -> Iterator[Batch]:
    skipped: dict[str, NotThisFeedError] = {}
    has_table, part = False, ""
    try:
        finder = HeaderFinder(typer.feed, typer.settings)
        for part, reader in own_parts(path, name, typer.feed, typer.settings) or parts_of(
            path, finder, typer.settings.encoding
        ):
            try:
                with reader as table:
                    has_table = True
                    named = _named(table, [*reversed(part.split("/")), name], typer)
                    conventions = {**typer.conventions, **_in_style(decided, table.has_decimal_points)}
                    own = replace(typer, settings=table.settings or typer.settings, conventions=conventions)
                    yield from _typed_batches(table, part, named, own, findings)
            except NotThisFeedError as error:
                skipped[part] = error
            except FileRefusedError as error:
                raise _within(part, error) from None
    except (FileRefusedError, MemoryError):
        raise
    # The unpacking, XML and Parquet libraries raise all sorts, and one odd file must not stop the others.
    except Exception as error:
        if isinstance(error, OSError) and error.errno in OUT_OF_SPACE:
            raise
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise FileRefusedError(
            f"it is damaged, incomplete or in a form that cannot be read ({cause}); copy, unpack or save it again"
        ) from error
    if not has_table:
        raise _within(*next(iter(skipped.items()))) if skipped else FileRefusedError("it is an empty archive")
    findings.notes.update(f"'{part}' was skipped: it has no header of this feed" for part in skipped)


def _within(part: str, error: FileRefusedError) -> FileRefusedError:
    return FileRefusedError(f"in '{part}': {error}") if part else error


def _typed_batches(
    table: RawTable, part: str, named: dict[str, str], typer: RowTyper, findings: Findings
) -> Iterator[Batch]:
    findings.encodings.update(filter(None, [table.encoding]))
    findings.unused_headers.update(table.layout.unused_headers)
    findings.notes.update(table.layout.notes)
    for block in in_parallel(partial(typer.type_block, table=table, named=named), table.blocks):
        findings.rows_loaded += len(block.rows)
        findings.rows_rejected += len(block.rejections)
        findings.rows_left_out += block.rows_left_out
        for name, evidence in block.evidence.items():
            findings.evidence[table.has_decimal_points, name].add(evidence)
        for key, profile in block.signals.items():
            findings.signals.setdefault(key, SignalProfile(profile.name)).add(profile)
        limits.check_columns(len(findings.signals))
        yield block.rows, _rejection_table(part, block.rejections)


def _rejection_table(part: str, rejections: list[Rejection]) -> pa.Table:
    rows = [{"part": part or None, **rejection._asdict()} for rejection in rejections]
    return pa.Table.from_pylist(rows, REJECTIONS)
