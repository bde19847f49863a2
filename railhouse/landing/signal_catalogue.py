"""Every signal that has landed, over all files."""

from contextlib import closing

import pyarrow as pa

from railhouse.landing.ledger import Entry, Ledger
from railhouse.landing.signals import SignalProfile, signal_fields
from railhouse.workspace import Workspace

_FLAGS = ("is_coded", "has_text", "has_fractions")
_SCHEMA = pa.schema(
    {"signal_key": pa.string(), "signal": pa.string()}
    | dict.fromkeys(["position", "first_file_number", "cells"], pa.int64())
    | dict.fromkeys(_FLAGS, pa.bool_())
)


def catalogue(workspace: Workspace, entries: list[Entry]) -> tuple[pa.Table, list[pa.Field]]:
    """A row for each signal, under the first spelling that landed, and the columns that store them."""
    profiles: dict[str, SignalProfile] = {}
    first_files: dict[str, int] = {}
    with closing(Ledger(workspace)) as ledger:
        for entry in entries:
            for key, profile in ledger.signals(entry).items():
                if profiles.setdefault(key, profile) is not profile:
                    profiles[key].add(profile)
                first_files.setdefault(key, entry.file_number)
    rows = [
        {"signal_key": key, "signal": profile.name, "position": position, "first_file_number": first_files[key]}
        | {name: getattr(profile, name) for name in ("cells", *_FLAGS)}
        for position, (key, profile) in enumerate(profiles.items())
    ]
    return pa.Table.from_pylist(rows, _SCHEMA), signal_fields(profiles)
