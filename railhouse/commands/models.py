"""`railhouse models`: list, promote and roll back."""

from datetime import date

from railhouse.errors import RailhouseError, suggestion
from railhouse.learning.registry import Registry, Run
from railhouse.locking import lock
from railhouse.settings import Settings, load_settings
from railhouse.terminal import print_table
from railhouse.workspace import Workspace


def models(workspace: Workspace, action: str, name: str | None) -> None:
    settings = load_settings(workspace)
    if action == "list":
        _list(Registry(workspace), settings)
        return
    if name is None:
        raise RailhouseError(f"Name the {'model' if action == 'promote' else 'task'}, as `railhouse models` lists it.")
    lock(workspace)
    run = (_promote if action == "promote" else _roll_back)(Registry(workspace), settings, name)
    print(f"{run.model_id}, with data up to {run.cut_off_date}, is the champion of '{run.task}' from the next build.")


def _obstacle(run: Run, settings: Settings) -> str | None:
    definition, method = settings.task_terms()[run.task]
    if run.definition != definition:
        return "it was trained under other settings for its outcome, such as another horizon"
    if method not in (None, run.method):
        return f"the setting {run.task}_method asks for {method}"
    return "it has seen records after as_of" if run.cut_off_date > str(settings.as_of or date.max) else None


def _line(registry: Registry, settings: Settings, task: str) -> list[Run]:
    return [run for run in registry.line(task) if not _obstacle(run, settings)]


def _promote(registry: Registry, settings: Settings, model_id: str) -> Run:
    run = registry.run(model_id)
    if obstacle := _obstacle(run, settings):
        raise RailhouseError(f"{model_id} cannot serve: {obstacle}.")
    others = [other for other in _line(registry, settings, run.task) if other.model_id != model_id]
    registry.promote(run, over=others[-1] if others else None)
    return run


def _roll_back(registry: Registry, settings: Settings, task: str) -> Run:
    if task not in settings.task_terms():
        raise RailhouseError(f"There is no task '{task}'; {suggestion(task, settings.task_terms())}")
    line = _line(registry, settings, task)
    if len(line) < 2:
        raise RailhouseError(f"The task '{task}' has no earlier model that can serve under today's settings.")
    registry.retire(line[-1])
    return line[-2]


def _list(registry: Registry, settings: Settings) -> None:
    runs = [run for run in registry.runs() if run.method]
    if not runs:
        print("No model is trained yet. `railhouse build` trains them once there is enough history.")
        return
    serving = {issue.model_id for issue in registry.latest_issues()}
    champions = {run.model_id for task in {run.task for run in runs} for run in _line(registry, settings, task)[-1:]}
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
