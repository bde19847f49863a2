"""An estimator's learned state as a safetensors file. Loading one runs no code."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from railhouse.errors import RailhouseError
from railhouse.learning.task import Array

Holder = TypeVar("Holder")


def packed(content: object) -> Array:
    """Names and the like, as an array that can be learned state."""
    return np.frombuffer(json.dumps(content).encode(), np.uint8)


def unpacked(array: Array) -> Any:
    return json.loads(array.tobytes())


def save_state(estimator: object, path: Path) -> None:
    arrays = {name: np.array(array, order="C") for name, array in state_of(estimator)}
    path.write_bytes(save(arrays, {"digest": _digest(arrays)}))


def _digest(arrays: Mapping[str, Array]) -> str:
    """The format has no checksum of its own, and changed weights would still give scores."""
    return hashlib.sha256(b"".join(name.encode() + arrays[name].tobytes() for name in sorted(arrays))).hexdigest()


def state_of(holder: Any, prefix: str = "") -> Iterator[tuple[str, Array]]:
    for name, value in vars(holder).items():
        if not name.endswith("_") or value is None:
            continue
        if isinstance(value, np.ndarray):
            yield prefix + name, value
        elif isinstance(value, dict):
            yield from ((f"{prefix}{name}:{key}", array) for key, array in value.items())
        else:
            yield from state_of(value, f"{prefix}{name}/")


def read_state(path: Path) -> dict[str, Array]:
    try:
        with safe_open(path, "numpy") as file:
            arrays = {name: file.get_tensor(name) for name in file.offset_keys()}
            if file.metadata() not in (None, {"digest": _digest(arrays)}):
                raise SafetensorError("its content has changed")
    except (OSError, SafetensorError) as error:
        raise RailhouseError(
            f"{path} is damaged ({error}). Restore it, or run `railhouse train` for a new model."
        ) from None
    return arrays


def with_state(estimator: Holder, arrays: Mapping[str, Array]) -> Holder:
    """Fill a new estimator of the kind that was saved."""
    for address, array in arrays.items():
        attributes, _, key = address.partition(":")
        *parents, name = attributes.split("/")
        holder: Any = estimator
        for parent in parents:
            holder = getattr(holder, parent)
        if key:
            vars(holder).setdefault(name, {})[key] = array
        else:
            setattr(holder, name, array)
    return estimator


def nested(estimators: Sequence[object]) -> dict[str, Array]:
    """The state of any number of estimators, as one attribute of another."""
    return {f"{number}|{address}": array for number, each in enumerate(estimators) for address, array in state_of(each)}


def unnested(state: Mapping[str, Array], number: int, estimator: Holder) -> Holder:
    prefix = f"{number}|"
    return with_state(
        estimator, {key.removeprefix(prefix): array for key, array in state.items() if key.startswith(prefix)}
    )
