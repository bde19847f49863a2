"""What the Spark engine does on the driver, with a stand-in for the session."""

from unittest.mock import MagicMock

import pyarrow as pa

from railhouse.learning.warehouse import Warehouse
from railhouse.spark.engine import SparkEngine
from railhouse.workspace import HOME_VARIABLE


def test_spreading_work_puts_nothing_of_the_workspace_in_the_shared_folder(home, tmp_path, monkeypatch):
    home.configure("spark: {conf: {spark.authenticate.secret: made-up}}")
    home.write("registry/models/lapse-1/run.json", "{}")
    monkeypatch.setenv(HOME_VARIABLE, str(home.path))
    (shared := tmp_path / "shared").mkdir()
    tables = MagicMock(**{"scratch.return_value": shared, "spark.sparkContext.defaultParallelism": 2})

    Warehouse(SparkEngine(tables)).in_pieces(lambda _: iter(()), lambda _: {}, pa.schema({"a": pa.int64()}), "model")
    tables.spark.range().mapInArrow.assert_called_once()
    assert list(shared.rglob("*")) == []
