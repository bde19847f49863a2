"""How Railhouse's processes behave."""

import atexit
import gc
import os
import sys
import threading
import time
from contextlib import suppress

PARENT_VARIABLE = "RAILHOUSE_PARENT"


def collect_garbage_rarely() -> None:
    """dbt and torch keep millions of objects, which Python would otherwise walk again and again."""
    gc.set_threshold(100_000, 20, 20)
    # Nor need it walk them as it exits.
    atexit.register(gc.freeze)


class _WithoutPandas:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def import_arrow_quickly() -> None:
    """For a command that only reads a file, which takes less time than importing pandas or starting BLAS's threads.

    Arrow looks for pandas once, at its first array. Other code can still import it.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import pyarrow

    sys.meta_path.insert(0, finder := _WithoutPandas())
    pyarrow.array([])
    sys.meta_path.remove(finder)


def as_parent() -> dict[str, str]:
    """Variables for a child's environment, so that it ends when this process does."""
    return {PARENT_VARIABLE: str(os.getpid())}


def end_with_parent(parent: int | None = None) -> None:
    """Even if the parent is killed and so cannot say. By default, the parent that `as_parent` named, if any."""
    if parent := parent or int(os.environ.get(PARENT_VARIABLE, 0)):
        threading.Thread(target=_outlive_by_a_moment, args=[parent], daemon=True).start()


def _outlive_by_a_moment(parent: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.3)
    os._exit(1)
