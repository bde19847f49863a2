"""What analysts wait for when there are many tickets."""

from pathlib import Path

from benchmarks.interfaces import slowest_question
from benchmarks.measuring import railhouse
from benchmarks.workspaces import fresh_workspace


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        railhouse(workspace, "build")
        for name, cost in [*slowest_question(workspace), ("report", railhouse(workspace, "report"))]:
            print(f"{name}: {cost}")
        print(f"Its largest page: {max(path.stat().st_size for path in workspace.report.glob('*.html')) / 1e6:.2f} MB")
