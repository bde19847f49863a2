"""Who and what was erased, and so stays out of landing. People are listed by key, never by id."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc

from railhouse.errors import RailhouseError
from railhouse.landing.declarations import Feed
from railhouse.storage import replacing
from railhouse.workspace import Workspace

HOLDS_SOMEONE_ERASED = "it still holds someone who was erased, and who is left out"
WITHDRAWN = "it was withdrawn with `railhouse erase`; take it out of the inbox"
VERSION_COLUMNS = ["ticket_id", "passenger_key", "updated_at"]


@dataclass
class Erasures:
    keys: list[int] = field(default_factory=list)
    # By feed and content hash, when it landed and when it was withdrawn, in UTC.
    files: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # Other people's versions of a ticket that passed to someone erased. They would otherwise be valid again.
    versions: list[str] = field(default_factory=list)
    # Listed, but perhaps still stored.
    is_unfinished: bool = False

    @classmethod
    def load(cls, workspace: Workspace) -> "Erasures":
        try:
            return cls(**json.loads(workspace.erasures.read_bytes())) if workspace.erasures.exists() else cls()
        except ValueError:
            raise RailhouseError(f"{workspace.erasures} is damaged. Restore it from a backup.") from None

    def save(self, workspace: Workspace) -> None:
        with replacing(workspace.erasures) as draft:
            draft.write_text(json.dumps(asdict(self), indent=1))

    def __len__(self) -> int:
        return len(self.keys) + sum(map(len, self.files.values()))

    def is_withdrawn(self, feed: str, content_hash: str) -> bool:
        return content_hash in self.files.get(feed, {})

    def last_withdrawal(self, feed: str) -> datetime | None:
        return max((datetime.fromisoformat(at) for _, at in self.files.get(feed, {}).values()), default=None)

    def among(self, keys: pa.ChunkedArray) -> pa.ChunkedArray:
        return pc.is_in(keys, pa.array(self.keys, pa.int64()))

    def without_people(self, rows: pa.Table, feed: Feed) -> pa.Table:
        """A row about them goes. One that only names them, as its purchaser or driver, stays without the name."""
        for column in feed.person_columns if self.keys else []:
            name = column.landed_name
            is_erased = self.among(rows[name])
            if column.is_required:
                rows = rows.filter(pc.invert(is_erased))
            else:
                nobody = pc.if_else(is_erased, pa.scalar(column.nobody, pa.int64()), rows[name])
                rows = rows.set_column(rows.column_names.index(name), name, nobody)
        if self.versions and set(VERSION_COLUMNS) <= set(rows.column_names):
            rows = rows.filter(pc.invert(pc.is_in(versions_of(rows), pa.array(self.versions))))
        return rows


def versions_of(tickets: pa.Table) -> pa.ChunkedArray:
    parts = (tickets[name].cast(pa.string()) for name in VERSION_COLUMNS)
    return pc.binary_join_element_wise(*parts, " ", null_handling="replace")
