"""Build one mart from a workspace's files, without tests, and write it as Parquet if a path is given."""

import json
import sys
from pathlib import Path

from railhouse.commands.dbt import run_dbt
from railhouse.storage import sql_text
from railhouse.workspace import Workspace


def build(workspace: Workspace, mart: str, result: str | None = None) -> None:
    without_tests = ["--exclude-resource-type=test", "--exclude-resource-type=unit_test"]
    if problems := run_dbt(workspace, ["build", "--select", "+" + mart.partition(".")[2], *without_tests]):
        sys.exit("\n".join(problems))
    if result:
        export = json.dumps({"sql": f"copy {mart} to {sql_text(result)}"})
        run_dbt(workspace, ["run-operation", "run_query", "--args", export])


if __name__ == "__main__":
    build(Workspace(Path(sys.argv[1])), *sys.argv[2:])
