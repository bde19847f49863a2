"""A workspace as tests use it: through files and commands, as a user would."""

import csv
import io
import json
import os
import socket
import sys
import zipfile
from pathlib import Path

import duckdb
import forked
import openpyxl
import pyarrow.parquet as pq

from railhouse.landing.land import land
from railhouse.landing.store import stored_files
from railhouse.learning.persistence import read_state, save_state, with_state
from railhouse.project import PROJECT, dbt_folders
from railhouse.settings import load_settings
from railhouse.workspace import Workspace

BIN = Path(sys.executable).parent
TICKET_HEADER = "ticket_id,passenger_id,origin_station_id,destination_station_id,departed_at"


def csv_of(rows, delimiter=",", **options):
    """From a list of dicts, or of lists."""
    if isinstance(rows[0], dict):
        rows = [list(rows[0]), *(row.values() for row in rows)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **{"lineterminator": "\n", **options}).writerows(rows)
    return text.getvalue()


def tickets(*lines, extra=""):
    return "\n".join([TICKET_HEADER + extra, *lines]) + "\n"


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def built_from(path, files, settings=""):
    home = Home(path)
    for name, content in files.items():
        home.write(f"inbox/{name}", content)
    home.configure(settings)
    home.summary = home.railhouse("build").stdout
    return home


def restored(task, method, estimator, folder):
    """The model as a later build finds it."""
    save_state(estimator, folder / "model")
    return with_state(task.methods[method].make(0), read_state(folder / "model"))


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class Home:
    def __init__(self, path):
        self.path, self.workspace = path, Workspace(path)

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def configure(self, text):
        self.write("railhouse.yml", text)

    def land(self):
        return land(self.workspace, load_settings(self.workspace))

    def rows(self, entry):
        return pq.read_table(stored_files(self.workspace, entry).rows).to_pylist()

    def railhouse(self, *arguments, expect=0, **faults):
        return self.run(["railhouse", *arguments, "--home", self.path], expect, **faults)

    def dbt_build(self, *arguments, expect=0, project=PROJECT):
        folders = dbt_folders(self.workspace)[2:]
        return self.run(["dbt", "build", *folders, *arguments], expect, cwd=project)

    def dbt(self, command):
        return self.run(["dbt", command, *dbt_folders(self.workspace)], 0)

    def dbt_show(self, sql):
        command = ["dbt", "show", *dbt_folders(self.workspace), "--quiet", "--output=json", "--inline", sql]
        return json.loads(self.run(command, 0).stdout)["show"]

    def run(self, command, expect, cwd=None, **faults):
        environment = os.environ | {"RAILHOUSE_HOME": str(self.path)}
        done = forked.run(command, environment, cwd or self.path.anchor, **faults)
        assert expect in (None, done.returncode), done.stdout + done.stderr
        assert "Traceback" not in done.stdout + done.stderr
        return done

    def query(self, sql):
        """On the published warehouse, with the private map of ids as `ids`."""
        with duckdb.connect(self.workspace.published_database, read_only=True) as database:
            if "ids" in sql:
                with duckdb.connect(self.workspace.build / "railhouse.duckdb", read_only=True) as build:
                    database.register("ids", build.sql("from private.passenger_keys").to_arrow_table())
            return database.sql(sql).fetchall()

    def files_holding(self, text, folders=("landing", "registry", "private", "build", "published", "prefect")):
        paths = (path for folder in folders for path in (self.path / folder).rglob("*") if path.is_file())
        return [path for path in paths if text.encode() in path.read_bytes()]

    def marts(self, schema="passengers", columns="*"):
        names = self.query(f"select table_name from duckdb_tables() where schema_name = '{schema}'")
        return {name: self.query(f"select {columns} from {schema}.{name} order by all") for (name,) in names}
