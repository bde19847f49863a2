"""The ready questions. Each file is plain SQL that starts with its question, and names its marts for dbt's lineage."""

from dataclasses import dataclass

from railhouse.project import PROJECT


@dataclass(frozen=True)
class Question:
    domain: str
    name: str
    sql: str

    @property
    def wording(self) -> str:
        return self.sql.partition("\n")[0].removeprefix("-- ")


def questions() -> list[Question]:
    def for_any_tool(text: str) -> str:
        """BI tools read double braces as their own parameters, even in a comment."""
        return "".join(line for line in text.splitlines(True) if not line.startswith("-- depends_on:"))

    paths = sorted(PROJECT.glob("analyses/*/*.sql"))
    return [Question(path.parent.name, path.stem, for_any_tool(path.read_text("utf-8"))) for path in paths]
