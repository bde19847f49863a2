"""`railhouse models`: list, promote and roll back."""

from railhouse.errors import RailhouseError
from railhouse.learning.registry import Registry
from railhouse.locking import lock
from railhouse.terminal import print_table
from railhouse.workspace import Workspace


def models(workspace: Workspace, action: str, name: str | None) -> None:
    if action == "list":
        _list(Registry(workspace))
        return
    if name is None:
        raise RailhouseError(f"Name the {'model' if action == 'promote' else 'task'}, as `railhouse models` lists it.")
    lock(workspace)
    registry = Registry(workspace)
    if action == "promote":
        registry.promote(run := registry.run(name))
    else:
        run = registry.roll_back(name)
    print(f"{run.model_id} is the champion of '{run.task}', from the next build.")


def _list(registry: Registry) -> None:
    runs = [run for run in registry.runs() if run.method]
    if not runs:
        print("No model is trained yet. `railhouse build` trains them once there is enough history.")
        return
    serving = {issue.model_id for issue in registry.latest_issues()}
    champions = {run.model_id for task in {run.task for run in runs} for run in registry.line(task)[-1:]}
    rows: list[list[object]] = [["model", "task", "method", "data up to", "backtest", "state"]]
    for run in runs:
        score = next(score for score in run.scores if score["method"] == run.method)
        state = [word for word, models in (("serving", serving), ("champion", champions)) if run.model_id in models]
        rows.append(
            [
                run.model_id,
                run.task,
                run.method,
                run.cut_off_date,
                f"{score['metric']} {score['value']:.3f}",
                ", ".join(state),
            ]
        )
    print_table(rows)
