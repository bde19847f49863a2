"""What every group of settings has in common."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from railhouse.errors import suggestion


def require_known(what: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"unknown {what} '{name}'; {suggestion(str(name), known)}")


def _mounted(path: object) -> object:
    if "://" in str(path):
        raise ValueError("it must be a folder of a mounted file system")
    return path


# Relative to the workspace, unless it is absolute.
Folder = Annotated[Path, BeforeValidator(_mounted)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_and_filled_in(cls, given: Any) -> Any:
        if given is None:
            return {}
        if not isinstance(given, dict):
            raise ValueError("expected lines of the form 'name: value'")
        require_known("setting", given, cls.model_fields)
        return {name: value for name, value in given.items() if value is not None}
