"""One writer at a time for a workspace."""

from functools import cache

from filelock import BaseFileLock, FileLock, Timeout

from railhouse.errors import RailhouseError
from railhouse.workspace import Workspace


@cache
def _lock_of(workspace: Workspace) -> BaseFileLock:
    return FileLock(workspace.home / ".lock", timeout=0, thread_local=False)


def lock(workspace: Workspace) -> None:
    """Hold the workspace until this process ends, however it ends."""
    try:
        workspace.build.mkdir(parents=True, exist_ok=True)
        _lock_of(workspace).acquire()
    except Timeout:
        raise RailhouseError(f"Another build is already running in {workspace.home}. Try again when it ends.") from None
    except OSError as error:
        raise RailhouseError(f"Cannot write to {workspace.home}: {error.strerror}") from None
