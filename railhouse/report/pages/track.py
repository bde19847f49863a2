"""The work plan, and the track's condition."""

from collections.abc import Iterator

from railhouse.report import plots
from railhouse.report.pages.strip_chart import strip_charts
from railhouse.report.parts import Chart, Figure, Page, Part, Table, Tile
from railhouse.report.source import Source, split

NO_PASSES = "No pass with usable vibration has been placed on a line; track.fct_passes says why."
PLACE = """
    line_id as "Line", direction as "Direction", round(from_m)::bigint as "From (m)", round(to_m)::bigint as "To (m)"
"""
STATUSES = {
    "over the limit": plots.RED,
    "there in 6 months": plots.ORANGE,
    "unknown": plots.GREY,
    "below it": plots.BLUE,
}
MOST_STROKES = 1500


def parts(source: Source) -> Iterator[Part]:
    (km,) = source.records("""
        select sum(to_m - from_m) filter (status != 'unknown') / 1000 as measured, sum(to_m - from_m) / 1000 as total,
            if(count(limit_mps2) > 0, coalesce(sum(to_m - from_m) filter (status = 'over_limit'), 0) / 1000,
                null) as over
        from track.fct_section_outlook
    """)
    blind = None if km["measured"] else "No section has a recent, usable pass."
    lack = source.lack_of_model("need") or blind
    yield Tile("Sites in the plan", None if lack else source.value("select count(*) from track.fct_work_plan"))
    yield Tile("Over the vibration limit", km["over"], "km", True)
    yield Tile("Recently measured", km["measured"] or 0, f"of {km['total'] or 0:,.1f} km, both ways")
    yield Tile(
        "Works that had an effect",
        source.value("""
        select 100 * avg((outcome != 'no_effect')::int) from track.fct_work_effects
        where outcome not in ('not_measured', 'not_placed')
    """),
        "% of those measured",
    )
    yield Table(
        "Work plan",
        f"""
        select work_type as "Work", priority as "No.", {PLACE},
            100 * highest_probability as "Chance that it is due (%)",
            hours as "Machine time (h)"
        from track.fct_work_plan order by priority, work_type
        """,
        "No measured section is likely to need work.",
        lack,
        "The sites that fit the machine's hours, with the most need for each hour first.",
    )
    yield Chart(
        "Condition along the line",
        dict(strip_charts(source)),
        NO_PASSES,
        "Vertical vibration, corrected for speed and vehicle. Each cell shows its worst; blank is not measured. Drag "
        "to zoom.",
        True,
    )
    yield Chart.single(
        "Map", _map(source), "No line has a centreline.", "Vibration against its limit, in the worse direction."
    )
    works = source.columns("""
        select work_type, before_mps2 as "Before (m/s²)", after_mps2 as "After (m/s²)", worked_on as "Worked on",
            line_id as "Line", from_m as "From (m)"
        from track.fct_work_effects where after_mps2 is not null and before_mps2 is not null order by worked_on desc
        limit 500
    """)
    kinds = zip(split(works, "work_type").items(), plots.SERIES, strict=False)
    top = max(works.get("Before (m/s²)", [0]))
    same = {
        "type": "line",
        "x0": 0,
        "y0": 0,
        "x1": top,
        "y1": top,
        "line": {"color": plots.GREY, "dash": "dash", "width": 1},
    }
    points = (
        plots.dots(rows, "Before (m/s²)", "After (m/s²)", kind, colour, tips=("Worked on", "Line", "From (m)"))
        for (kind, rows), colour in kinds
    )
    yield Chart.single(
        "Effect of works",
        plots.figure(*points, shapes=[same], height=440),
        "No logged work has passes before and after it.",
        "Below the dashed line, the work helped.",
    )
    yield Table(
        "Recent works",
        f"""
        select worked_on as "Date", work_type as "Work", {PLACE}, outcome as "Status",
            100 * improvement as "Vibration fell by (%)", held_days as "Held (days)"
        from track.fct_work_effects order by worked_on desc, line_id, from_m
        """,
        unknown="No work is logged. Put the log in inbox/track_works/.",
    )
    yield Table(
        "Sudden changes",
        f"""
        select changed_on as "Date", {PLACE}, change as "Change", axis as "Axis", 100 * (ratio - 1) as "Vibration (%)",
            has_work_record as "Work logged"
        from track.fct_track_changes order by changed_on desc, line_id, from_m
        """,
        "No lasting step in vibration was found.",
        None
        if source.has("track.fct_section_outlook where growth_mps2_a_month is not null")
        else "No section has been passed on enough days to tell.",
    )
    yield Table(
        "Geometry past its limits",
        """
        select if(is_dated, measured_on, null) as "Surveyed", line_id as "Line", from_m::bigint as "From (m)",
            to_m::bigint as "To (m)",
            measure as "Measure",
            status as "Status", deviation_mm as "Deviation (mm)", intervention_mm as "Intervention limit (mm)"
        from track.fct_geometry_quality
        qualify rank() over (partition by line_id, measure, from_m order by is_dated desc, measured_on desc) = 1
            and status in ('alert', 'intervention')
        order by deviation_mm / intervention_mm desc, line_id, from_m
        """,
        "The newest surveys are within their limits.",
        None
        if source.has("track.fct_geometry_quality where status != 'no_limit'")
        else "No survey could be held against a limit. It takes track_geometry, and a line speed.",
    )


def _map(source: Source) -> Figure | None:
    strokes = source.columns(
        f"""
        with sections as (
            select *, (row_number() over (partition by line_id
                order by from_m) - 1) // (count(*) over () // {MOST_STROKES} + 1) as piece
            from track.dim_sections
        ), outlook as (
            select line_id, from_m, case
                when status = 'over_limit' then 1 when crossing_date - as_of_date < 183 then 2
                when status = 'unknown' or limit_mps2 is null then 3 else 4
            end as grade
            from track.fct_section_outlook, track.dim_track_period
        )
        select line_id as "Line", min(from_m) as "From (m)",
            $statuses[coalesce(min(grade), 3)] as worst,
            min_by(from_longitude, from_m) as x0, min_by(from_latitude, from_m) as y0,
            max_by(to_longitude, from_m) as x1, max_by(to_latitude, from_m) as y1
        from sections left join outlook using (line_id, from_m) group by line_id, piece order by 1, 2
        limit {2 * MOST_STROKES}
        """,
        statuses=list(STATUSES),
    )
    ends, parts = {"Longitude": ("x0", "x1"), "Latitude": ("y0", "y1")}, split(strokes, "worst")
    sites = source.columns("""
        select from_longitude as "Longitude", from_latitude as "Latitude", work_type as "Work", priority as "No.",
            from_m as "From (m)"
        from track.fct_work_plan order by priority limit 50
    """)
    return plots.on_a_map(
        *(
            plots.line(
                plots.joined_by_gaps(parts.get(status, {}), ends),
                "Longitude",
                "Latitude",
                status,
                tips=("Line", "From (m)"),
                line={"color": colour, "width": 6},
            )
            for status, colour in reversed(STATUSES.items())
        ),
        plots.dots(
            sites,
            "Longitude",
            "Latitude",
            "planned",
            tips=("Work", "No.", "From (m)"),
            marker={"symbol": "circle-open", "size": 14, "color": plots.INK},
        ),
    )


ACROSS = Table(
    "Condition, safety and braking side by side",
    f"""
    select {PLACE}, track_status as "Track", 100 * vibration_share_of_limit as "Vibration (% of limit)",
        safety_status as "Safety",
        100 * safety_margin as "Safety margin (%)", harsh_brakings_per_100_runs as "Harsh brakings in 100 runs",
        100 * due_work_probability as "Work due (%)"
    from railway.fct_line_health
    order by least(safety_margin, 1 - vibration_share_of_limit), due_work_probability desc, line_id, from_m,
        direction
    """,
    note="The least margin first. A dash is unknown.",
)
PAGE = Page(
    "track",
    "Track",
    "Where to work next, and whether the last work held.",
    parts,
    "track",
    ("track_centrelines", "vehicle_positions", "accelerations"),
    ACROSS,
)
