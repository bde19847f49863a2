"""What analysts wait for on a built workspace: `python -m benchmarks.analysts HOME`."""

import sys
from pathlib import Path

from benchmarks.measuring import fresh_workspace, measure, railhouse_build
from railhouse.questions import questions
from railhouse.workspace import Workspace


def run(exports: Path) -> None:
    with fresh_workspace(exports) as workspace:
        railhouse_build(workspace)
        time_commands(workspace)


def time_commands(workspace: Workspace) -> None:
    def seconds(*arguments: str) -> float:
        return measure(Path(sys.executable).with_name("railhouse"), *arguments, "--home", workspace.home).seconds

    asked = {question.name: seconds("ask", question.name, "--csv") for question in questions()}
    slowest = sorted(asked, key=asked.__getitem__)[-3:]
    print("The slowest questions, with start-up:", ", ".join(f"{name} {asked[name]:.2f} s" for name in slowest))
    print(f"The report: {seconds('report'):.1f} s")
    print(f"Its largest page: {max(path.stat().st_size for path in workspace.report.glob('*.html')) / 1e6:.2f} MB")


if __name__ == "__main__":
    time_commands(Workspace.find(Path(sys.argv[1])))
