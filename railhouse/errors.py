"""Failures that users can put right. They are shown as a message, never as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class RailhouseError(Exception):
    """Stops a command."""


class FileRefusedError(RailhouseError):
    """Keeps one file out of the warehouse. The others still load."""


def closest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in candidates}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggestion(word: str, candidates: Iterable[str]) -> str:
    """What to append to a message about an unknown name."""
    names = list(candidates)
    match = closest(word, names)
    return f"did you mean '{match}'?" if match else f"choose from {', '.join(names)}"
