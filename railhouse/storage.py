"""Writing files so that a crash leaves the old version or the new, and naming them in SQL."""

import glob
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

# DuckDB must never download anything.
OFFLINE: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}


def flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def put_in_place(draft: Path, path: Path) -> None:
    flush(draft)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft.replace(path)


def swap_in(draft: Path, folder: Path) -> None:
    """A whole folder, so that nobody reads files of two versions. The old one is left beside the draft."""
    with suppress(FileNotFoundError):
        folder.rename(draft.with_name("old"))
    draft.rename(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, which becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.unlink(missing_ok=True)
    try:
        yield draft
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def sql_text(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def sql_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def read_parquet_sql(paths: Iterable[Path], columns: Mapping[str, object] = {}) -> str:
    """A scan of exactly these files, even where a folder's name has brackets or an equals sign.

    Given the `columns` and their types, a file may lack some of them.
    """
    schema = ", ".join(
        f"{sql_text(name)}: {{name: {sql_text(name)}, type: '{kind}', default_value: null}}"
        for name, kind in columns.items()
    )
    listed = ", ".join(sql_text(glob.escape(str(path))) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false{schema and f', schema = map {{{schema}}}'})"
