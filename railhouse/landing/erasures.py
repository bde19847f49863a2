"""Who and what was erased, and so stays out of landing. People are listed by key, never by id."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime

from railhouse.errors import RailhouseError
from railhouse.storage import replacing
from railhouse.workspace import Workspace

HOLDS_SOMEONE_ERASED = "it still holds someone who was erased, and who is left out"
WITHDRAWN = "it was withdrawn with `railhouse erase`; take it out of the inbox"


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
