"""One file's date order and decimal marks: what to try first, and what its columns turn out to show."""

from collections.abc import Mapping

from railhouse.errors import FileRefusedError
from railhouse.landing.declarations import NUMERIC_KINDS, TIME_KINDS, Feed, Kind
from railhouse.landing.values.conventions import Evidence, decide
from railhouse.landing.values.numbers import DECIMAL_MARKS
from railhouse.landing.values.times import DATE_ORDERS
from railhouse.settings import FeedSettings


def first_guess(feed: Feed, settings: FeedSettings) -> dict[str, str]:
    orders = {column.name: settings.date_order or "dmy" for column in feed.columns if column.kind in TIME_KINDS}
    marks = {column.name: settings.decimal_mark or "." for column in feed.columns if column.kind in NUMERIC_KINDS}
    return {**orders, **marks}


def corrections(
    feed: Feed, settings: FeedSettings, evidence: Mapping[str, Evidence], has_decimal_points: bool
) -> dict[str, str]:
    """The columns for which the first guess was wrong, with what is right."""
    kinds = dict.fromkeys(evidence, Kind.NUMBER) | {column.name: column.kind for column in feed.columns}
    dates = {name: seen for name, seen in evidence.items() if kinds[name] in TIME_KINDS}
    numbers = {name: seen for name, seen in evidence.items() if kinds[name] in NUMERIC_KINDS}
    decided = {} if settings.date_order else _date_orders(feed, dates)
    decided |= {} if settings.decimal_mark else _decimal_marks(feed, numbers, has_decimal_points)
    guessed = first_guess(feed, settings)
    return {name: convention for name, convention in decided.items() if convention != guessed.get(name, ".")}


def _date_orders(feed: Feed, columns: Mapping[str, Evidence]) -> dict[str, str]:
    remedy = f"set feeds.{feed.name}.date_order to"
    orders = {}
    for name, seen in columns.items():
        left = sorted(decide(seen, list(columns.values()), DATE_ORDERS))
        if not left:
            first, second = seen.conflicting_lines()
            raise FileRefusedError(
                f"{name} has day and month in different orders, as on lines {first} and {second}; "
                f"correct it, or {remedy} dmy, mdy or ymd and the other rows are rejected"
            )
        if len(left) > 1 and seen.ambiguous_line:
            raise FileRefusedError(
                f"the order of day and month in {name} is ambiguous, as on line {seen.ambiguous_line}; "
                f"{remedy} {' or '.join(left)}"
            )
        orders[name] = left[0]
    return orders


def _decimal_marks(feed: Feed, columns: Mapping[str, Evidence], has_decimal_points: bool) -> dict[str, str]:
    marks = {}
    for name, seen in columns.items():
        if not seen.ambiguous_line:
            continue
        left = decide(seen, list(columns.values()), DECIMAL_MARKS)
        if len(left) == 1:
            (marks[name],) = left
        elif not (left and has_decimal_points and not seen.has_commas):
            raise FileRefusedError(
                f"in {name}, as on line {seen.ambiguous_line}, it is ambiguous whether a mark separates "
                f'decimals or thousands; set feeds.{feed.name}.decimal_mark to "." or ","'
            )
    return marks
