"""Whether two workspaces have published the same tables."""

import duckdb
import numpy as np

# Engines add in different orders, and some sums are kept in single precision.
RELATIVE, ABSOLUTE = 1e-5, 1e-6
# Money is rounded to four places.
MONEY = 1e-3


def differences(first, second, schemas):
    found = []
    with (
        duckdb.connect(first.workspace.published_database, read_only=True) as one,
        duckdb.connect(second.workspace.published_database, read_only=True) as other,
    ):
        listing = f"select schema_name || '.' || table_name from duckdb_tables() where schema_name in {list(schemas)}"
        for (table,) in sorted(one.sql(listing).fetchall()):
            if (table,) in other.sql(listing).fetchall():
                found += [f"{table}{difference}" for difference in _between(one.table(table), other.table(table))]
            else:
                found.append(f"{table} is missing")
    return found


def _between(one, other):
    if (one.columns, one.types, len(one)) != (other.columns, other.types, len(other)):
        yield f" has {len(other)} rows for {len(one)}, or other columns"
        return
    kinds = {name: str(kind).partition("(")[0] for name, kind in zip(one.columns, one.types, strict=True)}
    inexact = [name for name, kind in kinds.items() if kind in ("DOUBLE", "DECIMAL")]
    places = [name for name in inexact if name.endswith("_m")]
    # Keys come first in every mart.
    order = ", ".join(
        f'round("{name}", 2)' if name in places else f'"{name}"'
        for name in kinds
        if name in places or name not in inexact
    )
    numbers = ", ".join(f'"{name}"::double as "{name}"' if name in inexact else f'"{name}"' for name in kinds)
    ours, theirs = (each.order(order).select(numbers).to_arrow_table() for each in (one, other))
    for name in kinds:
        if name in inexact:
            tolerance = MONEY if kinds[name] == "DECIMAL" else ABSOLUTE
            is_same = np.isclose(ours[name].to_numpy(), theirs[name].to_numpy(), RELATIVE, tolerance, equal_nan=True)
        elif ours[name].equals(theirs[name]):
            continue
        else:
            is_same = np.array([a == b for a, b in zip(ours[name].to_pylist(), theirs[name].to_pylist(), strict=True)])
        for row in np.flatnonzero(~is_same)[:1]:
            yield f".{name} differs in {(~is_same).sum()} rows: {ours[name][row]} and {theirs[name][row]}"
