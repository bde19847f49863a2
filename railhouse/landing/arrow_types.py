"""The Arrow type of each declared column."""

import pyarrow as pa

from railhouse.landing.declarations import Column, Feed, Kind
from railhouse.landing.values import numbers, times

ARROW_TYPES = {
    Kind.BOOLEAN: pa.bool_(),
    Kind.INTEGER: pa.int64(),
    Kind.NUMBER: pa.float64(),
    Kind.MONEY: numbers.MONEY,
    Kind.TIME: times.TIME,
    Kind.DATE: pa.date32(),
}


def arrow_type(column: Column) -> pa.DataType:
    return ARROW_TYPES.get(column.kind, pa.string())


def typed_schema(feed: Feed) -> pa.Schema:
    return pa.schema({column.name: arrow_type(column) for column in feed.columns})
