"""How good each model is, against a trivial rule and the paper's method."""

from collections.abc import Iterator
from datetime import timedelta

from railhouse.learning.drift import DRIFTED
from railhouse.report import plots
from railhouse.report.parts import Chart, Figure, Page, Part, Table, Tile
from railhouse.report.source import NONE_YET, Source, split
from railhouse.settings.schema import rungs_of

# Each task's title, and the metrics to judge it by: the first that it has.
TASKS = {
    "group": ("Loyalty group", {"macro_f1": "Macro-F1 (higher is better)"}),
    "lapse": ("Lapsing", {"log_loss": "Log loss (lower is better)"}),
    "fault": ("Equipment faults", {"pr_auc": "Average precision (higher is better)"}),
    "need": ("Track work", {"pr_auc": "Average precision (higher is better)"}),
    "safety": ("Wheel forces", {"relative_rmse": "Relative RMS error (lower is better)"}),
    "mode": (
        "Driving modes",
        {"ari": "Agreement with labels (higher is better)", "davies_bouldin": "Davies-Bouldin index (lower is better)"},
    ),
}
PROTOCOLS = {
    "forward": "Tested on a later period than it learned from.",
    "same_period_held_out": "Too little history to test the future: tested on others of the same period.",
    "along_the_line": "Tested on track that it did not learn from.",
    "labels_held_out": "Clustered without labels.",
}


def parts(source: Source) -> Iterator[Part]:
    (counts,) = source.records(
        "select count(model_id) as serving, count(retraining_reason) as due from ops.fct_model_status"
    )
    yield Tile("Tasks with a model", counts["serving"], f"of {len(TASKS)}")
    yield Tile("Due for retraining", counts["due"] if counts["serving"] else None, is_alarm=True)
    yield Table(
        "Which model serves",
        """
        select task as "Task",
            case when model_id is null then 'no model'
                when retraining_reason is null then 'serving' else 'due' end as "Status",
            model_id as "Model", method as "Method", cut_off_date as "Learned up to", examples as "Examples",
            nullif(concat_ws(' ', 'Retrain: ' || retraining_reason || '.', note), '') as "Remarks"
        from ops.fct_model_status left join (select * exclude (task) from ops.fct_model_runs) using (model_id)
        order by retraining_reason is null, model_id is not null, task
        """,
        unknown="No domain has data yet. Its page says which files it needs.",
    )
    for task, (title, metrics) in TASKS.items():
        yield _rungs(source, task, title, metrics)
    yield Chart(
        "Drift",
        _drift(source),
        "No serving model watches its inputs yet.",
        "How far each input has moved since training, by population stability index.",
    )
    yield Table(
        "How past scores turned out",
        """
        select task as "Task", as_of_date as "Issued", metric as "Metric", value as "Value", low as "Low",
            high as "High"
        from ops.fct_realised_scores order by as_of_date desc, task, metric
        """,
        unknown="No forecast is old enough for its outcome to be known.",
        is_wide=False,
    )
    yield Table(
        "Every backtest score",
        """
        select model_id as "Model", method as "Method", is_serving as "Serves", protocol as "Protocol",
            metric as "Metric",
            value as "Value", low as "95% low", high as "95% high"
        from ops.fct_model_scores order by max(is_serving) over (partition by model_id) desc, model_id, protocol,
            metric, method
        """,
        unknown=NONE_YET,
    )


def _rungs(source: Source, task: str, title: str, metrics: dict[str, str]) -> Chart:
    scores = source.columns(
        """
        select list_position($methods, method) as rung, ['Trivial rule', 'The paper''s',
            'Railhouse''s'][rung] as "Method", method as "Name",
            metric, protocol, value as "Value", low as "Low", high as "High", is_serving
        from ops.fct_model_scores semi join ops.fct_model_status using (model_id)
        where task = $task and rung is not null and isfinite(value) order by rung
        """,
        task=task,
        methods=list(rungs_of(task)),
    )
    by_metric = split(scores, "metric")
    if not (metric := next((name for name in metrics if name in by_metric), None)):
        return Chart(title, {}, source.lack_of_model(task) or "Its backtest has no score.")
    rows = by_metric[metric]
    traces = (
        plots.dots(
            own,
            "Value",
            "Method",
            "serves" if serves else "",
            plots.GREEN if serves else plots.BLUE,
            tips=("Name", "Low", "High"),
            error_x=plots.interval(own, "Value", "Low", "High"),
        )
        for serves, own in split(rows, "is_serving").items()
    )
    chart = plots.figure(
        *traces,
        showlegend=True,
        xaxis={"title": {"text": metrics[metric]}},
        yaxis={"categoryarray": plots.plotted(rows["Method"])},
    )
    has_intervals = any(low is not None and low < high for low, high in zip(rows["Low"], rows["High"], strict=True))
    return Chart.single(
        title, chart, "", PROTOCOLS.get(rows["protocol"][0], "") + " Bars are 95% intervals." * has_intervals
    )


def _drift(source: Source) -> dict[str, Figure | None]:
    indices = source.columns("""
        select task, feature as "Input", as_of_date as "Day", stability_index as "Stability index"
        from ops.fct_model_drift semi join ops.fct_model_status using (model_id)
        qualify dense_rank() over (partition by task order by as_of_date desc) <= 180 order by task, feature, as_of_date
    """)
    views = {}
    for task, rows in split(indices, "task").items():
        inputs = zip(split(rows, "Input").items(), plots.SERIES, strict=False)
        lines = (
            plots.line(own, "Day", "Stability index", name, colour, mode="lines+markers")
            for (name, own), colour in inputs
        )
        days = {"range": [str(min(rows["Day"]) - timedelta(3)), str(max(rows["Day"]) + timedelta(3))]}
        top = 1.15 * max(DRIFTED, *rows["Stability index"])
        views[TASKS[task][0]] = plots.figure(
            *lines,
            shapes=[plots.rule("y", DRIFTED, "due for retraining")],
            xaxis=days,
            yaxis={"range": [-top / 20, top]},
        )
    return views


PAGE = Page(
    "models",
    "Models",
    "Each task's trivial rule, the paper's method and ours, on the same test. The winner serves.",
    parts,
)
