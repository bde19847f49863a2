"""Telling kinds of file apart by their content, and finding the tables inside."""

import gzip
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.landing.headers import HeaderFinder
from railhouse.landing.inbox import is_clutter
from railhouse.landing.readers.delimited import read_delimited
from railhouse.landing.readers.parquet import read_parquet
from railhouse.landing.readers.tables import RawTable, Source
from railhouse.landing.readers.workbooks import read_sheet, sheets

# A table's name within its file, empty for a plain file, and the means to read it.
Part = tuple[str, AbstractContextManager[RawTable]]

DEEPEST_ARCHIVE = 2


def parts_of(path: Path, finder: HeaderFinder, legacy_encoding: str | None) -> Iterator[Part]:
    packed_bytes, unpacked_bytes = path.stat().st_size, 0

    def count_unpacked(size: int) -> None:
        nonlocal unpacked_bytes
        unpacked_bytes += size
        limits.check_unpacked(unpacked_bytes, packed_bytes)

    def parts(source: Source, depth: int) -> Iterator[Part]:
        if depth > DEEPEST_ARCHIVE:
            raise FileRefusedError(f"its archives are nested beyond the limit of {DEEPEST_ARCHIVE}")
        with source.open() as stream:
            magic = stream.read(4)
            if magic.startswith(b"\x1f\x8b"):
                unzipped = Source(source.name, partial(_gunzipped, source), packed_bytes)
                # A gzip file does not state its size.
                with unzipped.open() as content:
                    for block in iter(partial(content.read, limits.MIB), b""):
                        count_unpacked(len(block))
                yield from parts(unzipped, depth + 1)
            elif magic in (b"PK\x03\x04", b"PK\x05\x06"):
                yield from zip_parts(source, zipfile.ZipFile(stream), depth)
            elif magic == b"PAR1":
                yield source.name, read_parquet(source, finder)
            elif magic == b"\xd0\xcf\x11\xe0":
                raise FileRefusedError("it is an old or password-protected workbook; save it as xlsx or CSV")
            else:
                yield source.name, read_delimited(source, finder, legacy_encoding)

    def zip_parts(source: Source, archive: zipfile.ZipFile, depth: int) -> Iterator[Part]:
        members = sorted(archive.infolist(), key=lambda member: (member.date_time, member.filename))
        count_unpacked(sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise FileRefusedError("it is password-protected; unpack it into the inbox")
        if "xl/workbook.xml" in archive.namelist():
            for sheet in sheets(source):
                yield _within(source, sheet.title), read_sheet(sheet, finder)
            return
        for member in members:
            if not member.is_dir() and not any(map(is_clutter, PurePosixPath(member.filename).parts)):
                inner = Source(_within(source, member.filename), partial(archive.open, member), packed_bytes)
                yield from parts(inner, depth + 1)

    return parts(Source("", lambda: path.open("rb")), 0)


def _within(source: Source, name: str) -> str:
    return f"{source.name}/{name}" if source.name else name


@contextmanager
def _gunzipped(source: Source) -> Iterator[IO[bytes]]:
    with source.open() as packed, gzip.open(packed) as content:
        yield cast(IO[bytes], content)
