"""Telling people of a failed run, refused files and stale feeds."""

import html
import http.client
import json
import os
import time
import urllib.error
import urllib.request
from contextlib import suppress
from typing import Any

import duckdb

from railhouse.errors import RailhouseError
from railhouse.publishing.reading import open_published
from railhouse.publishing.summary import MOST_LISTED, stale_feeds
from railhouse.terminal import printable
from railhouse.workspace import Workspace

# In the environment, since whoever has such an address can post to it.
ADDRESS_VARIABLE = "RAILHOUSE_WEBHOOK_URL"
WAITS_SECONDS, TIMEOUT_SECONDS = (0, 1, 5), 20


class WebhookError(RailhouseError):
    """Never quotes the address."""


def webhook_address() -> str | None:
    address = os.environ.get(ADDRESS_VARIABLE, "").strip()
    if address and not address.startswith(("http://", "https://")):
        raise WebhookError(f"{ADDRESS_VARIABLE} should begin with https:// or http://.")
    return address or None


def alert(workspace: Workspace, flow: str, failure: str | None) -> None:
    """Every failure is posted. A refused file or a stale feed is posted when it is new."""
    if not (address := webhook_address()):
        return
    refused, stale = _troubles(workspace)
    remarks = [printable(f"Refused {file['feed']}/{file['path']}: {file['reason']}") for file in refused]
    troubles = {
        *(remark + file["content_hash"] for remark, file in zip(remarks, refused, strict=True)),
        *stale.values(),
    }
    record = workspace.prefect / "alerted.txt"
    if failure or troubles - set(record.read_text("utf-8").split("\n") if record.exists() else []):
        more = [f"and {len(remarks) - MOST_LISTED:,} more refused files"] * (len(remarks) > MOST_LISTED)
        lines = [f"Railhouse, {flow} in {workspace.home}:", failure, *stale.values(), *remarks[:MOST_LISTED], *more]
        # Chat tools read <...> as a mention or a link.
        text = html.escape("\n".join(filter(None, lines)), quote=False)
        facts = {"failure": failure, "refused_files": refused[: 10 * MOST_LISTED], "stale_feeds": list(stale)}
        _post(address, {"text": text, "workspace": str(workspace.home), "flow": flow} | facts)
    with suppress(OSError):
        record.write_text("\n".join(sorted(troubles)), "utf-8")


def _troubles(workspace: Workspace) -> tuple[list[dict[str, str]], dict[str, str]]:
    query = """
        select feed, path, content_hash, reason from ops.fct_files
        where status = 'refused' and is_in_inbox order by file_number desc
    """
    try:
        with open_published(workspace) as warehouse:
            return warehouse.sql(query).to_arrow_table().to_pylist(), stale_feeds(warehouse)
    except (RailhouseError, duckdb.Error):
        return [], {}


def _post(address: str, content: dict[str, Any]) -> None:
    for wait in WAITS_SECONDS:
        time.sleep(wait)
        try:
            request = urllib.request.Request(
                address, json.dumps(content).encode(), {"Content-Type": "application/json"}
            )
            urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS).close()
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = f"status {error.code}" if isinstance(error, urllib.error.HTTPError) else type(error).__name__
        else:
            return
    raise WebhookError(f"The alert could not be posted to {ADDRESS_VARIABLE} ({cause}). The next run tries again.")
