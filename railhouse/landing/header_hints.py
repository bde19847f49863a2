"""Pointing users from a column that was not found to the header that they may have meant."""

from collections.abc import Iterator

from railhouse.errors import closest
from railhouse.landing.declarations import Feed
from railhouse.landing.layout import folded
from railhouse.settings import FeedSettings


def described(name: str, settings: FeedSettings, unused: list[str]) -> str:
    mapped = settings.columns.get(name)
    nearest = closest(mapped[0] if mapped else name, unused, cutoff=0)
    details = [f"mapped to '{mapped[0]}'"] if mapped else []
    details += [f"closest header: '{nearest}'"] if nearest else []
    return f"{name} ({'; '.join(details)})" if details else name


def near_misses(feed: Feed, settings: FeedSettings, absent: list[str], unused: list[str]) -> Iterator[str]:
    """Optional columns that look meant. A lost `status` would count refunds as trips."""
    for name in absent:
        advice = f"if it is {name}, map it in feeds.{feed.name}.columns"
        if name in settings.columns:
            yield f"has no column {described(name, settings, unused)}"
        elif name in settings.named_columns:
            continue
        elif feed.has_signals and not feed.channel_prefix:
            if name not in feed.named_columns and (nearest := closest(name, unused, cutoff=0.66)):
                yield f"'{nearest}' is a signal; {advice}"
        elif nearest := closest(name, unused, cutoff=0.7) or _containing(name, unused):
            yield f"'{nearest}' was not read; {advice}"


def _containing(name: str, headers: list[str]) -> str | None:
    word = folded(name.removeprefix("is_").removesuffix("_at").removesuffix("_km"))
    return next((header for header in headers if word in folded(header)), None)
