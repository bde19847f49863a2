"""Trains to pull in, and the evidence."""

from collections.abc import Iterator
from typing import Any

from railhouse.report import plots
from railhouse.report.parts import Chart, Figure, Page, Part, Table, Tile
from railhouse.report.source import Source, split
from railhouse.storage import sql_name

RATE = "Faults for each 1,000 hours"
TRAINS_TRACED, SIGNALS_TRACED, DAYS_TRACED = 6, 2, 60
NEWEST = "as_of_date = (select as_of_date from equipment.dim_equipment_period)"
STANDING = """
    select alerts.* from equipment.fct_fault_alerts as alerts
    join equipment.fct_alert_outcomes using (train_id, as_of_date) where is_standing
"""


def parts(source: Source) -> Iterator[Part]:
    known = source.value(
        f"select count(distinct train_id) from equipment.fct_fault_risks where {NEWEST} and probability >= 0"
    )
    trains = source.value("select count(*) from equipment.dim_trains")
    lack = source.lack_of_model("fault") or (None if known else "No train has recent records.")
    yield Tile("Trains to pull in", None if lack else source.value(f"select count(*) from ({STANDING})"), is_alarm=True)
    yield Tile("Trains with a known risk", known, f"of {trains:,}")
    yield Tile("Overdue downloads", source.value("select count(*) from equipment.fct_overdue_downloads"), "cabs", True)
    yield Tile(RATE, source.value("select 1000 * sum(episodes) / nullif(sum(hours), 0) from (" + _TRAIN_MONTHS + ")"))
    yield Table(
        "Trains to pull in",
        f"""
        select train_id as "Train", 100 * probability as "Risk of a fault (%)", fault_type as "Likeliest",
            reasons as "Reasons", as_of_date as "Listed on"
        from ({STANDING}) order by as_of_date desc, priority
        """,
        f"None of the {known:,} trains with a known risk needs to come in.",
        lack,
        "An alert stands until the train is worked on, has a fault, or gets through the forecast's days.",
    )
    yield Chart(
        "Signal history",
        dict(_histories(source)),
        lack or "No numeric signal stands out.",
        "The riskiest trains' telling signals: each cab's daily median, its 10th to 90th percentile, and beneath them "
        "its standard deviation. Dashed lines are faults.",
        is_wide=True,
    )
    yield Chart.single("Reliability by month", _by_month(source), "No month has operating hours.")
    worst = source.columns(f"""
        select train_id as "Train", 1000 * sum(episodes) / sum(hours) as "{RATE}", sum(episodes) as "Faults"
        from ({_TRAIN_MONTHS}) group by 1 having sum(hours) > 0 order by 2 desc, 1 limit 10
    """)
    yield Chart.single(
        "Least reliable trains",
        plots.figure(plots.bars(worst, RATE, "Train", tips=("Faults",)), height=330),
        "No train has operating hours.",
        "Over the last 12 months.",
    )
    untrained = source.lack_of_model("fault") or "The model found no signal that matters."
    yield Chart(
        "Signals that matter",
        _importance(source),
        untrained,
        "Each signal's share of the weight in that fault's model.",
    )
    yield Chart("Knowledge graph", _graphs(source), untrained, "From signals to faults. Wider is more important.")
    yield Table(
        "How past alerts turned out",
        """
        select as_of_date as "Listed on", train_id as "Train", fault_type as "Expected",
            100 * probability as "Risk (%)",
            replace(outcome, '_', ' ') as "Outcome", is_same_type as "That fault", lead_days as "Warning (days)",
            was_worked_on as "Worked on first"
        from equipment.fct_alert_outcomes order by as_of_date desc, train_id
        """,
        unknown="No alert has been issued yet.",
        note=_record(source),
    )
    yield Table(
        "Overdue downloads",
        """
        select train_id as "Train", cab as "Cab", last_recorded_at as "Last record", silent_days as "Silent (days)"
        from equipment.fct_overdue_downloads order by silent_days, 1, 2
        """,
        "Every cab has recent records.",
    )


_TRAIN_MONTHS = """
    select train_id, month_date, max(operating_hours) as hours, sum(episodes) as episodes
    from equipment.fct_monthly_reliability
    where month_date > (select as_of_date - interval 12 month from equipment.dim_equipment_period) group by all
"""


def _record(source: Source) -> str:
    (past,) = source.records("""
        select count(*) as closed, count(*) filter (outcome = 'fault') as faults from equipment.fct_alert_outcomes
        where outcome != 'open'
    """)
    return (
        "A fault followed {faults:,} of {closed:,} closed alerts.".format(**past)
        if past["closed"]
        else "None has closed yet."
    )


def _histories(source: Source) -> Iterator[tuple[str, Figure | None]]:
    for train in source.records(f"""
        select train_id, max_by(fault_type, probability) as fault_type, max_by(reasons, probability) as reasons
        from (select train_id, fault_type, reasons, probability from equipment.fct_fault_risks where {NEWEST}
            union all select train_id, fault_type, reasons, 1 + probability from ({STANDING}))
        where probability is not null group by 1 order by max(probability) desc, 1 limit {TRAINS_TRACED}
    """):
        for signal in source.columns(
            f"""
            select signal, strpos(regexp_replace($reasons, '[;.,]( |$)', ' ', 'g'), ' ' || signal || ' ') as named,
                max(weight) as weight
            from equipment.dim_signals
            left join equipment.fct_knowledge_graph on source_node = signal and target_node = $fault_type
            where kind = 'numeric' group by signal having named > 0 or max(weight) > 0
            order by nullif(named, 0), weight desc, signal limit {SIGNALS_TRACED}
            """,
            **train,
        ).get("signal", []):
            yield f"{train['train_id']}: {signal}", _history(source, train, signal)


def _history(source: Source, train: dict[str, Any], signal: str) -> Figure | None:
    recent = f"> (select as_of_date - {DAYS_TRACED} from equipment.dim_equipment_period) and train_id = $train_id"
    days = source.columns(
        f"""
        select cab, "Day", quantile_cont(v, 0.1) as low, median(v) as "Median", quantile_cont(v, 0.9) as high,
            stddev_samp(v) as "Scatter"
        from (select cab, recorded_at::date as "Day", {sql_name(signal)}::double as v
            from equipment.fct_equipment_records where recorded_at {recent})
        where v is not null group by all order by all
        """,
        train_id=train["train_id"],
    )
    faults = source.records(f"from equipment.fct_fault_episodes where started_at {recent} limit 20", **train)
    traces = []
    for (cab, rows), colour in zip(split(days, "cab").items(), plots.SERIES, strict=False):
        traces += [
            *plots.band(rows, "Day", "low", "high", colour=colour),
            plots.line(rows, "Day", "Median", f"Cab {cab}" if cab else "", colour, mode="lines+markers"),
            plots.line(rows, "Day", "Scatter", colour=colour, yaxis="y2"),
        ]
    marks = [plots.rule("x", fault["started_at"], fault["fault_type"]) for fault in faults]
    return plots.figure(
        *traces,
        shapes=marks,
        height=420,
        xaxis={"anchor": "y2"},
        yaxis={"title": {"text": plots.plotted(signal)}, "domain": [0.38, 1]},
        yaxis2={"title": {"text": "Scatter"}, "domain": [0, 0.3]},
        legend={"traceorder": "normal"},
    )


def _by_month(source: Source) -> Figure | None:
    months = source.columns(f"""
        with common as (select fault_type from equipment.fct_fault_episodes group by 1 order by count(*) desc, 1
            limit 7),
        hours as (select month_date, sum(hours) as hours from ({_TRAIN_MONTHS}) group by 1)
        select coalesce(common.fault_type, 'all others') as kind, month_date as "Month",
            1000 * sum(episodes) / max(hours) as "{RATE}"
        from equipment.fct_monthly_reliability left join common using (fault_type) join hours using (month_date)
        where hours > 0 group by 1, 2 order by kind = 'all others', 1, 2
    """)
    kinds = zip(split(months, "kind").items(), plots.SERIES, strict=False)
    return plots.figure(
        *(plots.bars(rows, "Month", RATE, kind, colour) for (kind, rows), colour in kinds),
        barmode="stack",
        height=350,
        legend={"traceorder": "normal"},
    )


def _importance(source: Source) -> dict[str, Figure | None]:
    ranks = source.columns("""
        select fault_type || if(method = 'cgan_xgboost', ': at the fault', ': before it') as view, signal as "Signal",
            100 * importance as "Importance (%)"
        from equipment.fct_signal_importance where importance_rank <= 12
        qualify dense_rank() over (order by fault_type) <= 20 order by method desc, fault_type, importance_rank
    """)
    return {
        view: plots.figure(plots.bars(rows, "Importance (%)", "Signal"), height=400)
        for view, rows in split(ranks, "view").items()
    }


def _graphs(source: Source) -> dict[str, Figure | None]:
    edges = source.columns("""
        from equipment.fct_knowledge_graph
        qualify row_number() over (partition by relation order by weight desc) <= 25 order by relation desc,
            target_node, weight desc
    """)
    graphs = {}
    for relation, rows in split(edges, "relation").items():
        signals, faults = (list(dict.fromkeys(rows[end])) for end in ("source_node", "target_node"))
        node = {
            "label": plots.plotted(signals + faults),
            "color": [plots.BLUE] * len(signals) + [plots.RED] * len(faults),
            "pad": 10,
            "thickness": 10,
            "line": {"width": 0},
        }
        link = {
            "source": [signals.index(signal) for signal in rows["source_node"]],
            "target": [len(signals) + faults.index(fault) for fault in rows["target_node"]],
            "value": plots.plotted(rows["weight"]),
            "color": "rgba(31,111,178,0.16)",
        }
        label = "Warns of a fault" if relation == "warns_of" else "Marks a fault as it happens"
        graphs[label] = plots.figure({"type": "sankey", "node": node, "link": link, "valueformat": ".0%"}, height=400)
    return graphs


ACROSS = Table(
    "Every vehicle",
    """
    select vehicle_id as "Vehicle", likeliest_fault_type as "Likeliest fault",
        100 * fault_probability as "Its risk (%)",
        fault_episodes as "Recent faults",
        if(is_rougher_than_peers, 'rougher', if(not is_rougher_than_peers, 'usual', null)) as "Ride",
        ride_ratio as "Vibration (× peers)", harsh_brakings_per_100_runs as "Harsh brakings in 100 runs",
        last_seen_date as "Last seen"
    from railway.fct_vehicle_health order by fault_probability desc, 1
    """,
    note="A dash is unknown.",
)
PAGE = Page("fleet", "Fleet", "Which trains to pull in, and why.", parts, "equipment", ("equipment_logs",), ACROSS)
