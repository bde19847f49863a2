"""`railhouse report`."""

from railhouse.report.writing import write_report
from railhouse.workspace import Workspace


def report(workspace: Workspace) -> None:
    print(f"Report: {write_report(workspace).as_uri()}")
