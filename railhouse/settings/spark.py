"""Settings for builds on Spark. None of them changes a result."""

from pydantic import Field

from railhouse.settings.section import Folder, Section


class SparkSettings(Section):
    master: str = Field("local[*]", description="Such as `spark://host:7077`. By default, this machine's cores.")
    conf: dict[str, str] = Field({}, description="Spark's own settings, as in `{spark.executor.memory: 16g}`.")
    tables: Folder | None = Field(
        None, description="A folder that every executor sees under the same path. By default, `build/spark`."
    )
    left_out: list[str] = Field(
        [], description="Marts that stay in Spark and are not published, as in `[fct_travel_chain_links]`."
    )
