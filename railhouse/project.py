"""Where the dbt project is, and which version of the code this is."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PROJECT = PACKAGE.parent
_DBT_FOLDERS = ("models", "python_models", "macros", "seeds", "tests/dbt")


@cache
def code_digest() -> str:
    """Changes with anything that could change a result."""
    files = [*PACKAGE.rglob("*.py"), PROJECT / "dbt_project.yml"]
    files += [
        path for folder in _DBT_FOLDERS for path in (PROJECT / folder).rglob("*.*") if path.suffix != ".pyc"
    ]
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.relative_to(PROJECT).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()
