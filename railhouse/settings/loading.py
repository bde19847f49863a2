"""Reading `railhouse.yml`, with errors that name the setting."""

from collections.abc import Hashable
from typing import Any

import yaml
from pydantic import ValidationError

from railhouse.errors import RailhouseError, closest
from railhouse.settings.schema import Settings
from railhouse.workspace import Workspace


class _LiteralLoader(yaml.BaseLoader):
    """Leaves types to the schema: YAML's own rules turn the codes NO and 010 into false and 8."""

    def construct_scalar(self, node: Any) -> Any:
        return None if node.style is None and node.value in ("", "~", "null") else node.value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_settings(workspace: Workspace) -> Settings:
    path = workspace.settings_file
    if not path.exists():
        if misnamed := closest(path.name, (other.name for other in workspace.home.glob("*.y*ml*")), cutoff=0.8):
            raise RailhouseError(f"{workspace.home / misnamed} would be ignored: rename it to {path.name}")
        return Settings()
    try:
        with path.open("rb") as file:
            return Settings.model_validate(yaml.load(file, _LiteralLoader))
    except yaml.reader.ReaderError as error:
        raise RailhouseError(f"{path} cannot be read: save it as UTF-8 ({error.reason})") from None
    except yaml.YAMLError as error:
        raise RailhouseError(f"{path} is not valid YAML: {error}") from None
    except ValidationError as error:
        problems = (
            ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")]))
            for problem in error.errors()
        )
        raise RailhouseError(f"{path}: " + "\n".join(problems)) from None
