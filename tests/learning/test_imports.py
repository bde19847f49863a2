"""A domain with nothing to learn or score must not pay for the libraries of its methods."""

import subprocess
import sys

from railhouse.project import PROJECT

SCRIPT = """
import pathlib, runpy, sys
for path in pathlib.Path(sys.argv[1]).glob("*/*.py"):
    runpy.run_path(path)
print(*sys.modules)
for domain in ("passengers", "equipment", "track", "safety", "driving"):
    __import__(f"railhouse.{domain}.tasks")
print(*sys.modules)
"""


def test_python_models_and_tasks_import_no_heavy_library():
    output = subprocess.check_output([sys.executable, "-c", SCRIPT, PROJECT / "python_models"], text=True)
    by_models, by_tasks = (set(line.split()) for line in output.splitlines())
    assert "railhouse.learning.service" in by_models
    assert not by_models & {"scipy", "ibis"}
    assert not by_tasks & {"torch", "sklearn", "xgboost"}
