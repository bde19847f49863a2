"""Running a command in a fork of a process that has imported the heavy libraries, which saves seconds a call."""

import multiprocessing
import os
import re
import resource
import signal
import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path
from subprocess import CompletedProcess

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        *("dbt.cli.main", "dbt.task.build", "dbt.adapters.duckdb", "pandas", "pyarrow.dataset", "ibis.backends.duckdb"),
        *(
            "sklearn.ensemble",
            "sklearn.linear_model",
            "scipy.signal",
            "xgboost",
            "lightgbm",
            "torch._dynamo",
            "torch_geometric",
        ),
        *("railhouse.dbt_plugin", "railhouse.commands.build"),
    ]
)


def run(command, environment, cwd, **faults):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("out", "err")]
        child = _CONTEXT.Process(target=_main, args=([*map(str, command)], environment, cwd, outputs), kwargs=faults)
        child.start()
        child.join()
        return CompletedProcess(command, child.exitcode, *(path.read_text("utf-8") for path in outputs))


def _main(command, environment, cwd, outputs, killed_at=None, largest_file=None):
    """`killed_at` is a pattern and a count: the process dies as it is about to rename or remove that matching path."""
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    if killed_at:
        sys.addaudithook(_killer(*killed_at))
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.argv = command
    if command[0] == "land":
        from support import Home

        Home(Path(environment["RAILHOUSE_HOME"])).land()
    else:
        entry_points(group="console_scripts")[command[0]].load()()


def _killer(pattern, count):
    seen = []

    def hook(event, arguments):
        if event in ("os.rename", "os.remove", "sqlite3.connect") and re.search(pattern, f"{event} {arguments}"):
            seen.append(event)
            if len(seen) == count:
                os.kill(os.getpid(), signal.SIGKILL)

    return hook
