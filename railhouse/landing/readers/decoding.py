"""Bytes to text."""

import re
from functools import partial

import chardet

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.landing.headers import NotThisFeedError
from railhouse.landing.readers.tables import Source

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
USUAL_LEGACY = ["gb18030", "cp1252"]
# No byte of a multi-byte character is left out, in any of these encodings.
_WORD = re.compile(rb"[0-9\x40-\xff]+")


def detect_encoding(source: Source, legacy: str | None) -> str:
    sample = _telling_bytes(source)
    legacies = [legacy] if legacy else USUAL_LEGACY
    encoding = chardet.detect(sample, include_encodings=UNICODE + legacies, no_match_encoding=legacies[-1])["encoding"]
    if encoding is None:
        raise NotThisFeedError(
            "it is not CSV text in a known encoding, an xlsx workbook or Parquet; "
            "if it is text, save it as UTF-8 or set the feed's `encoding`"
        )
    words = sample.decode(errors="replace").split()
    if not encoding.lower().startswith("utf") and 2 * sum("\ufffd" not in word for word in words) > len(words) > 1:
        raise FileRefusedError("it mixes UTF-8 with another encoding; save it again as UTF-8")
    return encoding


def _telling_bytes(source: Source) -> bytes:
    """The first words that are not ASCII. Among a table's digits and commas they would be outvoted."""
    with source.open() as stream:
        for block in iter(partial(stream.read, limits.MIB), b""):
            if stream.tell() == len(block) and b"\0" in block[:64]:
                return block[:4096]
            if not block.isascii():
                lines = (block + stream.readline(limits.LINE_BYTES)).split(b"\n")
                words = dict.fromkeys(_WORD.findall(b"\n".join(line for line in lines if not line.isascii())))
                return b" ".join([word for word in words if not word.isascii()][:2000])
    return b""
