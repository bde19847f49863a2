"""Keyed pseudonyms for person ids, so that the ids themselves stay in `private/`."""

import hashlib
import secrets

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from railhouse.errors import RailhouseError
from railhouse.landing.declarations import Feed
from railhouse.landing.ledger import Ledger
from railhouse.storage import OFFLINE, replacing
from railhouse.workspace import Workspace

ID_MAP = pa.schema({"population": pa.string(), "person_id": pa.string(), "person_key": pa.int64()})


def load_secret(workspace: Workspace, ledger: Ledger) -> str:
    """Make the secret on first use. With any other secret, every person would silently become two."""
    path = workspace.private / "secret"
    expected = ledger.fact("secret_fingerprint")
    workspace.private.mkdir(mode=0o700, parents=True, exist_ok=True)
    if expected is None and not path.exists():
        with replacing(path) as draft:
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_hex(32) + "\n")
    secret = path.read_bytes().strip() if path.exists() else b""
    fingerprint = hashlib.sha256(b"fingerprint:" + secret).hexdigest()
    if not secret or expected not in (None, fingerprint):
        raise RailhouseError(
            f"{path} is missing, or is not the secret that made this workspace's pseudonyms. Restore it from "
            f"a backup, or move landing/, registry/ and private/ away to start again from the inbox, "
            "and then erase again whatever was erased."
        )
    if expected is None:
        ledger.set_fact("secret_fingerprint", fingerprint)
    return secret.decode(errors="replace")


class Pseudonymiser:
    """A key is the first 64 bits of SHA-256 over a secret prefix, one for each population, and the id."""

    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._database = duckdb.connect(config={**OFFLINE, "threads": 1})

    def replace_ids(self, rows: pa.Table, feed: Feed) -> tuple[pa.Table, pa.Table]:
        """The rows with keys for ids, and the map between the two."""
        maps = [ID_MAP.empty_table()]
        for population in {column.population for column in feed.person_columns}:
            columns = [column for column in feed.person_columns if column.population == population]
            # Purchasers mostly buy for themselves, so hashing both columns together nearly halves the work.
            chunks = [chunk for column in columns for chunk in rows[column.name].chunks]
            ids = pa.chunked_array(chunks, pa.string()).combine_chunks().dictionary_encode()
            keys = self.keys(ids.dictionary, population)
            for index, column in enumerate(columns):
                column_keys = pc.take(keys, ids.indices.slice(index * len(rows), len(rows)))
                rows = rows.set_column(rows.schema.get_field_index(column.name), column.landed_name, column_keys)
            maps.append(pa.table([pa.repeat(population, len(keys)), ids.dictionary, keys], schema=ID_MAP))
        return rows, pa.concat_tables(maps)

    def keys(self, ids: pa.Array, population: str) -> pa.Array:
        prefix = hashlib.sha256(f"{self._secret}:{population}".encode()).hexdigest()[:32]
        with self._database.cursor() as cursor:
            cursor.register("ids", pa.table({"id": ids}))
            keys = cursor.execute("select ('0x' || sha256(? || id)[:16])::ubigint from ids", [prefix])
            return keys.to_arrow_table().column(0).combine_chunks().view(pa.int64())
