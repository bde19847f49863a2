"""Where the dbt project is, and which version of the code this is."""

import hashlib
import shutil
from functools import cache
from pathlib import Path

from railhouse.workspace import Workspace

PACKAGE = Path(__file__).resolve().parent
# A checkout is the dbt project. A wheel has it beside the package.
PROJECT = PACKAGE.parent if (PACKAGE.parent / "dbt_project.yml").exists() else PACKAGE.with_name("railhouse_dbt")
# `make install` leaves it. dbt checks it against the project, and parses again whatever differs.
INSTALLED_PARSE = PROJECT / "target/installed/partial_parse.msgpack"
_DBT_FOLDERS = ("models", "python_models", "macros", "seeds", "tests/dbt")


@cache
def code_digest() -> str:
    """Changes with anything that could change a result."""
    files = [*PACKAGE.rglob("*.py"), PROJECT / "dbt_project.yml"]
    files += [path for folder in _DBT_FOLDERS for path in (PROJECT / folder).rglob("*.*") if path.suffix != ".pyc"]
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.relative_to(PACKAGE.parent).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def dbt_folders(workspace: Workspace) -> list[str]:
    """Options that let dbt run from any folder and write only to the workspace."""
    return [
        f"--project-dir={PROJECT}",
        f"--profiles-dir={PROJECT}",
        f"--target-path={workspace.build / 'target'}",
        f"--log-path={workspace.build / 'logs'}",
    ]


def start_from_installed_parse(workspace: Workspace) -> None:
    """Parsing the whole project would be a third of a small first build."""
    own = workspace.build / "target" / INSTALLED_PARSE.name
    if INSTALLED_PARSE.exists() and not own.exists():
        own.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(INSTALLED_PARSE, own)
