"""The registry as tables of the `ops` schema. They are not dbt models, so that no domain's failure holds them up."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from typing import Any

from railhouse.learning.drift import DRIFTED
from railhouse.learning.registry import Registry
from railhouse.publishing.dbt_run import Mart, MartColumn
from railhouse.settings import Settings

_TASK = MartColumn("task", "varchar", "What is learned.")
_MODEL = MartColumn("model_id", "varchar", "The training or comparison, as in fct_model_runs.")
_AS_OF = MartColumn("as_of_date", "date", "The day that the scores were issued for.")
_SERVING = MartColumn("is_serving", "boolean", "True for what made the published forecasts.")
_FIGURE = [
    MartColumn("metric", "varchar", "The measure of quality."),
    MartColumn("value", "double", "Its value."),
    MartColumn("low", "double", "The lower end of its 95% bootstrap interval."),
    MartColumn("high", "double", "The upper end of that interval."),
]

SCORES = Mart(
    "ops",
    "fct_model_scores",
    "One row for each run, method, protocol and metric.",
    [
        _MODEL,
        _TASK,
        MartColumn("method", "varchar", "The method that was tested."),
        MartColumn("protocol", "varchar", "How examples were split. Only forward and month_* test the future."),
        *_FIGURE,
        _SERVING,
    ],
)
RUNS = Mart(
    "ops",
    "fct_model_runs",
    "One row for each training or comparison.",
    [
        MartColumn("model_id", "varchar", "Its name in the registry."),
        _TASK,
        MartColumn("method", "varchar", "The method that was kept. Null for a comparison."),
        MartColumn("cut_off_date", "date", "The newest day that it has seen."),
        MartColumn("history_days", "integer", "The days of history up to then."),
        MartColumn("examples", "bigint", "The examples that it learned from."),
        MartColumn("seed", "bigint", "Its random seed."),
        MartColumn("settings", "varchar", "The settings at the time, as JSON."),
        MartColumn("code_version", "varchar", "The release, and a digest of its code."),
        MartColumn("trained_at", "timestamp", "When it was made, in local time."),
        MartColumn("verdict", "varchar", "How it fared against the champion."),
        _SERVING,
    ],
)
STATUS = Mart(
    "ops",
    "fct_model_status",
    "One row for each task, as last published.",
    [
        _TASK,
        _AS_OF,
        MartColumn("model_id", "varchar", "The model that serves. Null if there is none."),
        MartColumn("note", "varchar", "Why there are no forecasts, or what they had to do without."),
        MartColumn("retraining_reason", "varchar", "Why it is due for retraining. Null if it is not."),
    ],
)
DRIFT = Mart(
    "ops",
    "fct_model_drift",
    "One row for each watched input of a model, on each day that it scored.",
    [
        _TASK,
        _MODEL,
        _AS_OF,
        MartColumn("feature", "varchar", "The input."),
        MartColumn("stability_index", "double", "Its population stability index against the model's own day."),
        MartColumn("has_drifted", "boolean", f"True above {DRIFTED}."),
    ],
)
REALISED = Mart(
    "ops",
    "fct_realised_scores",
    "One row for each task, month and metric: how the month's first scores turned out, once that is known.",
    [_TASK, _MODEL, _AS_OF, *_FIGURE, MartColumn("examples", "bigint", "The sample of scores that was checked.")],
)


def model_tables(registry: Registry, settings: Settings) -> Iterator[tuple[Mart, list[dict[str, Any]]]]:
    runs, latest = registry.runs(), registry.latest_issues()
    serving = {issue.model_id for issue in latest}

    scores = [
        score
        | {
            "model_id": run.model_id,
            "task": run.task,
            "is_serving": run.model_id in serving and score["method"] == run.method,
        }
        for run in runs
        for score in run.scores
    ]
    described = [
        asdict(run)
        | {
            "settings": json.dumps(run.settings),
            "trained_at": settings.local(datetime.fromisoformat(run.trained_at)),
            "is_serving": run.model_id in serving,
        }
        for run in runs
    ]
    drift = [
        asdict(issue) | {"feature": feature, "stability_index": index, "has_drifted": index > DRIFTED}
        for issue in registry.issues()
        for feature, index in issue.drift.items()
    ]
    realised = [score | {"task": issue.task} for issue in latest for score in issue.realised]
    for mart, rows in (
        (SCORES, scores),
        (RUNS, described),
        (STATUS, map(asdict, latest)),
        (DRIFT, drift),
        (REALISED, realised),
    ):
        yield mart, [{column.name: row[column.name] for column in mart.columns} for row in rows]
