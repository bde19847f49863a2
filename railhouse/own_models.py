"""The dbt models in a workspace's models/ folder, which join Railhouse's graph as a package."""

import shutil
from pathlib import Path

from railhouse.workspace import Workspace

# The package, its schema and its row in ops.fct_domains.
CUSTOM = "custom"
# dbt_project.yml reads it.
PACKAGES_VARIABLE = "RAILHOUSE_PACKAGES"
_PROJECT_FILE = f"name: {CUSTOM}\nconfig-version: 2\nmodels: {{{CUSTOM}: {{+materialized: table}}}}\n"


def own_files(workspace: Workspace) -> list[Path]:
    """None, unless one of them is a model."""
    files = sorted(
        path
        for path in workspace.own_models.rglob("*.*")
        if path.suffix in (".sql", ".py", ".yml", ".yaml", ".md")
        and not any(part.startswith(".") for part in path.relative_to(workspace.own_models).parts)
    )
    return files if any(path.suffix in (".sql", ".py") for path in files) else []


def as_package(workspace: Workspace) -> Path:
    """A copy, since `dbt deps` empties the folder that it finds packages in."""
    packages = workspace.build / "packages"
    shutil.rmtree(packages, ignore_errors=True)
    for path in own_files(workspace):
        copy = packages / CUSTOM / path.relative_to(workspace.home)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    (packages / CUSTOM / "dbt_project.yml").write_text(_PROJECT_FILE)
    return packages
