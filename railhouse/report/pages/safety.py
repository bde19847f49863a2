"""Places that come near a limit, and the runs that show it."""

from collections.abc import Iterator
from typing import Any

from railhouse.report import plots
from railhouse.report.parts import Chart, Figure, Page, Part, Table, Tile
from railhouse.report.source import Source, split

MOST_RUNS, MEASURES_A_RUN, MOST_POINTS = 6, 2, 600
X = "Chainage (km)"
UNITS = {"yq": "Y/Q", "unloading": "Share of wheel load lost", "lateral": "Force (kN)"}


def parts(source: Source) -> Iterator[Part]:
    (runs,) = source.records("""
        select count(*) as total, count(*) filter (status = 'over_limit') as over, count(*) filter (
            status = 'unknown' or run_id in (select run_id from safety.fct_safety_sections where status = 'unknown')
        ) as unknown
        from safety.fct_safety_runs
    """)
    is_judged = source.has("safety.fct_safety_sections where status != 'unknown'")
    places = "select count(*) from safety.fct_safety_places where "
    yield Tile(
        "Places alerted on their newest run",
        source.value(places + "coalesce(runs_since, 0) = 0") if is_judged else None,
        is_alarm=True,
    )
    yield Tile("Recurring places", source.value(places + "is_recurring") if is_judged else None, is_alarm=True)
    yield Tile("Runs over a limit", runs["over"] if is_judged else None, f"of {runs['total']:,}", True)
    yield Tile("Runs not fully judged", runs["unknown"])
    lack = source.lack_of_model("safety") or "No run has samples that could be judged."
    yield Table(
        "Places to inspect",
        """
        select line_id as "Line", floor(from_m)::bigint as "From (m)", ceil(to_m)::bigint as "To (m)",
            quantities as "What",
            100 * worst_share_of_limit as "Worst (% of limit)", runs_alerted as "Runs alerted", runs_passed as "Of",
            runs_since as "Clear runs since",
            last_alerted_on as "Last alert",
            concat(if(is_measured, 'measured', 'estimated'), if(has_wheel_lift, ', wheel lift', ''),
                if(is_out_of_range, ', doubtful input', '')) as "Basis"
        from safety.fct_safety_places order by runs_since > 0, is_out_of_range, is_recurring desc,
            worst_share_of_limit desc, line_id, from_m
        """,
        "No run passed a limit.",
        f"No alert, but {runs['unknown']:,} of {runs['total']:,} runs could not be judged in full."
        if runs["unknown"]
        else None
        if is_judged
        else lack,
    )
    yield Chart(
        "Along a run",
        dict(_along_runs(source)),
        lack,
        "The newest runs' worst measures, unsmoothed; each step shows its worst. Limits apply to a sliding mean, so a "
        "spike may pass one without an alert. Drag to zoom.",
        True,
    )
    if recurrences := _recurrences(source):
        yield Chart(
            "Recurring places",
            recurrences,
            "",
            "Each alert, by place and run. A column of them points at the track, and a row at the vehicle.",
            True,
        )
    yield Table(
        "Runs",
        """
        select run_on as "Date", run_id as "Run", vehicle_id as "Vehicle", line_id as "Line", status as "Status",
            3.6 * speed_mps as "Speed (km/h)",
            100 * worst_share_of_limit as "Worst (% of limit)", 100 * measured_samples / samples as "Measured (%)",
            100 * out_of_range_share as "Doubtful input (%)", out_of_range_reason as "Because of"
        from safety.fct_safety_runs order by run_on desc, run_id
        """,
        unknown=lack,
    )
    yield Table(
        "Limits in force",
        """
        select measure as "Measure", limit_value as "Limit", source as "Source" from safety.dim_limits where is_in_force
        order by 1
        """,
        unknown="None is set.",
        note="Check them against the rules that bind you.",
    )


def _along_runs(source: Source) -> Iterator[tuple[str, Figure | None]]:
    for view in source.records(f"""
        with runs as (from safety.fct_safety_runs order by run_on desc, worst_share_of_limit desc, run_id
            limit {MOST_RUNS})
        select run_id, runs.run_on, measure, max(limit_value) as limit_value, min(runs.from_m) as first_m,
            greatest((max(runs.to_m) - min(runs.from_m)) / {MOST_POINTS}, 0.01) as step_m,
            max(peak / limit_value) as worst
        from runs join safety.fct_safety_sections using (run_id) group by 1, 2, 3
        qualify row_number() over (partition by run_id order by worst desc, measure) <= {MEASURES_A_RUN}
        order by runs.run_on desc, run_id, worst desc
    """):
        yield (
            f"{view['run_id']} ({view['run_on'] or 'undated'}): {view['measure'].replace('_', ' ')}",
            _along(source, view),
        )


def _along(source: Source, view: dict[str, Any]) -> Figure | None:
    unit, own = UNITS[view["measure"].partition("_")[0]], "run_id = $run_id and measure = $measure"
    # Extra load on a wheel is no risk.
    signs, worst = ((1,), "") if view["measure"].startswith("unloading") else ((1, -1), "abs")
    steps = source.columns(
        f"""
        select avg(chainage_m) / 1000 as "{X}", min(lower_bound) as low, max(upper_bound) as high,
            bool_or(is_out_of_range) as is_doubtful,
            max_by(estimate, {worst}(estimate)) as estimate, max_by(measured, {worst}(measured)) as measured
        from safety.fct_safety_estimates where {own} group by floor((chainage_m - $first_m) / $step_m) order by 1
        """,
        **view,
    )
    alerts = source.columns(
        f"""
        select (from_m + to_m) / 2000 as "{X}", limit_value as "{unit}", peak as "Peak" from safety.fct_safety_alerts
        where {own} order by peak desc limit 100
        """,
        **view,
    )
    if not steps:
        return None
    series = {
        name: steps | {unit: steps[name]}
        for name in ("estimate", "measured")
        if any(v is not None for v in steps[name])
    }
    doubtful = split(series.get("estimate", {}), "is_doubtful").get(True, {})
    reach = view["limit_value"] * min(4, max(1.3, 1.15 * (view["worst"] or 0)))
    return plots.figure(
        *plots.band(series.get("estimate", {}), X, "low", "high", "95% bounds"),
        plots.line(series.get("measured", {}), X, unit, "measured", line={"color": plots.INK, "width": 1}),
        plots.line(series.get("estimate", {}), X, unit, "estimate", line={"color": plots.BLUE, "width": 1.2}),
        plots.dots(doubtful, X, unit, "doubtful input", marker={"color": plots.GREY, "size": 5, "symbol": "x"}),
        plots.dots(
            alerts, X, unit, "alert", tips=("Peak",), marker={"color": plots.RED, "size": 11, "symbol": "triangle-down"}
        ),
        shapes=[plots.rule("y", sign * view["limit_value"], "limit") for sign in signs],
        height=380,
        yaxis={"range": [-reach if worst else -view["limit_value"] / 2, reach], "autorange": False},
        legend={"traceorder": "normal"},
    )


def _recurrences(source: Source) -> dict[str, Figure | None]:
    alerts = source.columns(f"""
        select line_id, from_m / 1000 as "{X}", concat(run_on, ' ', vehicle_id, ' (', run_id, ')') as "Run",
            measure as "Measure",
            100 * peak / limit_value as "Peak (% of limit)", is_out_of_range
        from safety.fct_safety_alerts
        qualify dense_rank() over (partition by line_id order by run_on desc, run_id) <= 15
        order by run_on desc, run_id, peak / limit_value desc limit 1500
    """)
    views = {}
    for line, rows in list(split(alerts, "line_id").items())[:12]:
        doubts, tips = split(rows, "is_out_of_range"), ("Measure", "Peak (% of limit)")
        views[f"Line {line}"] = plots.figure(
            *(
                plots.dots(
                    own,
                    X,
                    "Run",
                    "on doubtful input" if doubt else "alert",
                    plots.GREY if doubt else plots.RED,
                    tips=tips,
                )
                for doubt, own in doubts.items()
            ),
            yaxis={"categoryorder": "category descending", "showgrid": True},
        )
    return views


PAGE = Page(
    "safety",
    "Safety",
    "Wheel forces against their limits. Advisory: no substitute for certified measurement.",
    parts,
    "safety",
    ("vehicle_responses",),
)
