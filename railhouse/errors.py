"""Failures that users can put right. They are shown as a message, never as a traceback."""

import errno
import os
from collections.abc import Iterable
from difflib import get_close_matches

# The exit status when something was published, but not everything.
SOME_DOMAINS_FAILED = 3
OUT_OF_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# DuckDB, SQLite and dbt pass on only the words.
_OUT_OF_SPACE_WORDS = (*map(os.strerror, OUT_OF_SPACE), "disk is full", "disk I/O error")


class RailhouseError(Exception):
    """Stops a command."""


class FileRefusedError(RailhouseError):
    """Keeps one file out of the warehouse. The others still load."""


def with_advice(problem: str) -> str:
    advice = "The disk seems to be full. Nothing is lost: free some space (build/ can go), and run this again."
    is_full = any(words in problem for words in _OUT_OF_SPACE_WORDS)
    return f"{problem}\n{advice}" if is_full and advice not in problem else problem


def closest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in candidates}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggestion(word: str, candidates: Iterable[str]) -> str:
    """What to append to a message about an unknown name."""
    names = list(candidates)
    match = closest(word, names)
    return f"did you mean '{match}'?" if match else f"choose from {', '.join(names)}"
