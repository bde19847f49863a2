"""Limits far beyond any real export, so that a wrong or damaged file is refused before it costs much."""

from typing import IO

from railhouse.errors import FileRefusedError

MIB = 2**20
LINE_BYTES = MIB
COLUMNS = 4096
HEADER_SEARCH_ROWS = 100
LINES_IN_A_ROW = 100
UNPACKED_BYTES_ALWAYS_ALLOWED = 256 * MIB
UNPACKED_RATIO = 300
# A workbook's shared text is held in memory.
WORKBOOK_UNPACKED_BYTES = 2048 * MIB
# So are GeoJSON, MAT files and phyphox exports.
WHOLE_FILE_BYTES = 512 * MIB


def whole(stream: IO[bytes], start: bytes = b"") -> bytes:
    blocks = [start]
    while block := stream.read(16 * MIB):
        blocks.append(block)
        check_whole(sum(map(len, blocks)))
    return b"".join(blocks)


def check_whole(size: int) -> None:
    if size > WHOLE_FILE_BYTES:
        raise FileRefusedError(
            f"its content is over the limit of {WHOLE_FILE_BYTES // MIB} MiB for such files; split it"
        )


def check_columns(count: int) -> None:
    if count > COLUMNS:
        raise FileRefusedError(f"it has {count:,} columns, over the limit of {COLUMNS:,}")


def check_unpacked(unpacked_bytes: int, packed_bytes: int) -> None:
    if unpacked_bytes > max(UNPACKED_BYTES_ALWAYS_ALLOWED, UNPACKED_RATIO * packed_bytes):
        raise FileRefusedError(
            f"its unpacked size is over the limit of {UNPACKED_RATIO} times its own size; "
            "if it is sound, unpack it into the inbox"
        )
