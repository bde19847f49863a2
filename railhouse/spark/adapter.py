"""The methods that macros/materializations/spark.sql calls. dbt-spark's own run no Python model in a session."""

import threading
from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.csv
from dbt.adapters.spark import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyspark.errors import PySparkException

from railhouse.errors import RailhouseError
from railhouse.project import PROJECT
from railhouse.spark.engine import SparkEngine
from railhouse.spark.session import DRAW
from railhouse.spark.tables import Tables


class Methods:
    def __init__(self, tables: Tables, publish: Callable[[str], None]) -> None:
        self._tables, self._spark, self._publish = tables, tables.spark, publish
        # They share torch's seed, and the names of their temporary views.
        self._one_python_model = threading.Lock()

    def install(self) -> None:
        for method in (self.store_model, self.store_view, self.store_seed, self.keep_current, self.publish):
            setattr(SparkAdapter, method.__name__, staticmethod(_for_dbt(method)))
            SparkAdapter._available_ |= {method.__name__}
            SparkAdapter._parse_replacements_[method.__name__] = lambda *_: None

    def store_model(self, relation: object, code: str, language: str, is_addition: bool) -> None:
        store = self._tables.add if is_addition else self._tables.replace
        if language == "sql":
            store(str(relation), self._spark.sql(code))
            return
        with self._one_python_model:
            module: dict[str, Any] = {}
            exec(compile(code, str(relation), "exec"), module)
            rows = module["model"](module["dbtObj"](self._spark.table), SparkEngine(self._tables))
            store(str(relation), self._tables.frame(rows) if isinstance(rows, pa.Table) else rows)

    def store_view(self, relation: object, sql: str) -> None:
        if DRAW in sql:
            # A lasting view cannot call a function of this session.
            self._tables.replace(str(relation), self._spark.sql(sql))
        else:
            self._tables.view(str(relation), sql)

    def store_seed(self, relation: object, path: str, types: dict[str, str]) -> None:
        options = pyarrow.csv.ConvertOptions(column_types=types, strings_can_be_null=True)
        self._tables.replace(
            str(relation), self._tables.frame(pyarrow.csv.read_csv(PROJECT / path, convert_options=options))
        )

    def keep_current(self, relation: object, histories: object) -> None:
        built, current = self._spark.table(str(relation)), self._spark.table(str(histories))
        if not built.join(current, "history_hash", "anti").isEmpty():
            self._tables.replace(str(relation), built.join(current, "history_hash", "semi").select(built.columns))

    def publish(self, run: str) -> None:
        self._publish(run)


def _for_dbt(method: Callable[..., None]) -> Callable[..., None]:
    """dbt takes any other exception for a fault of its own."""

    def told(*arguments: object) -> None:
        try:
            method(*arguments)
        except (RailhouseError, OSError, PySparkException) as error:
            raise DbtRuntimeError(str(error).partition("\nJVM stacktrace")[0][:3000]) from None

    return told
