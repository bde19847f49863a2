"""`railhouse ask`: the questions in analyses/."""

from railhouse.commands.sql import sql
from railhouse.errors import RailhouseError, suggestion
from railhouse.questions import questions
from railhouse.terminal import print_table
from railhouse.workspace import Workspace


def ask(workspace: Workspace, name: str | None, as_csv: bool, as_sql: bool) -> None:
    known = {question.name: question for question in questions()}
    if name is None:
        print_table([[each.domain, each.name, each.wording] for each in known.values()])
    elif name not in known:
        raise RailhouseError(f"There is no question '{name}'; {suggestion(name, known)}")
    elif as_sql:
        print(known[name].sql, end="")
    else:
        if not as_csv:
            print(known[name].wording)
        sql(workspace, known[name].sql, as_csv)
