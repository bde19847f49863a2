import os
from pathlib import Path

import pytest
from hypothesis import settings
from support import Home

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
os.environ["DO_NOT_TRACK"] = "1"
# Two test processes whose OpenMP threads spin against each other are ten times slower.
os.environ["OMP_NUM_THREADS"] = "1"
# Tests must never reach a developer's own workspace or servers.
for name in ("RAILHOUSE_HOME", "RAILHOUSE_POSTGRES_URL", "RAILHOUSE_WEBHOOK_URL", "PREFECT_API_URL", "PREFECT_HOME"):
    os.environ.pop(name, None)


def pytest_collection_modifyitems(items):
    """The folders with the longest files go first, so that no worker is left to finish one alone."""
    items.sort(
        key=lambda item: (
            item.path.parent.name not in ("commands", "spark", "safety", "track", "operations", "passengers")
        )
    )


@pytest.fixture(scope="session", autouse=True)
def parsed_once(tmp_path_factory):
    """dbt takes longer to parse the project than to build most of these workspaces."""
    home = Home(tmp_path_factory.mktemp("parsed"))
    home.dbt("parse")
    os.environ["DBT_PARTIAL_PARSE_FILE_PATH"] = str(home.workspace.build / "target/partial_parse.msgpack")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "workspace")


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("RAILHOUSE_PUBLIC_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("RAILHOUSE_PUBLIC_DATA does not name a folder of public data")
    return Path(folder)
