"""`railhouse erase`: removing people and wrong files for good."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime

from railhouse.commands.build import build
from railhouse.commands.report import report
from railhouse.erasure.purging import finish_erasures
from railhouse.erasure.remarks import about, in_inbox, not_searched
from railhouse.erasure.targets import named_file, person_key, superseded_versions
from railhouse.errors import SOME_DOMAINS_FAILED, RailhouseError
from railhouse.landing.erasures import Erasures
from railhouse.landing.land import land
from railhouse.landing.ledger import Ledger
from railhouse.landing.pseudonyms import Pseudonymiser, load_secret
from railhouse.locking import lock
from railhouse.publishing.postgres_address import ADDRESS_VARIABLE, LAST_ADDRESS, public_address
from railhouse.settings import load_settings
from railhouse.terminal import printable
from railhouse.workspace import Workspace


def erase(workspace: Workspace, people: Mapping[str, Sequence[str]], files: Sequence[str]) -> int:
    """`people` has the ids of each population."""
    workspace.require_existing()
    settings, address = load_settings(workspace), public_address()
    lock(workspace)
    finish_erasures(workspace)
    # Files that have not landed yet must be searched too.
    entries, erasures = land(workspace, settings), Erasures.load(workspace)
    with closing(Ledger(workspace)) as ledger:
        pseudonymiser, last_address = Pseudonymiser(load_secret(workspace, ledger)), ledger.fact(LAST_ADDRESS)
        present = list(in_inbox(workspace, ledger, entries))
    keys = {(kind, id_): person_key(pseudonymiser, kind, id_) for kind, ids in people.items() for id_ in ids}
    withdrawn = [named_file(workspace, entries, name) for name in files]
    remarks = [
        line for person, key in keys.items() for line in about(workspace, entries, present, erasures, person, key)
    ]
    remarks += not_searched(present, {kind for kind, _ in keys})

    erasures.versions = sorted({*erasures.versions, *superseded_versions(workspace, entries, list(keys.values()))})
    erasures.keys = sorted({*erasures.keys, *keys.values()})
    now = datetime.now(UTC).replace(tzinfo=None).isoformat()
    for entry in withdrawn:
        # No model can have learned from a file that never loaded.
        since = entry.landed_at if entry.status == "loaded" else now
        erasures.files.setdefault(entry.feed, {}).setdefault(entry.content_hash, [since, now])
        remarks.append(f"{entry.feed}/{entry.path} is withdrawn, and so is any model that learned from it.")
    has_report, erasures.is_unfinished = workspace.report.exists(), True
    erasures.save(workspace)
    try:
        status = build(workspace)
    except RailhouseError as error:
        raise RailhouseError(f"{error}\nThe erasure is listed. It is complete once a build publishes.") from None
    if has_report:
        report(workspace)
    print("", *map(printable, remarks), sep="\n")
    if last_address not in (None, address):
        print(
            f"Not erased from PostgreSQL at {last_address}. Set {ADDRESS_VARIABLE} to it, and build.", file=sys.stderr
        )
        return status or SOME_DOMAINS_FAILED
    return status
