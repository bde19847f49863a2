"""Ways of driving, their time and their energy. No driver is named."""

from collections.abc import Callable, Iterator
from typing import Any

from railhouse.report import plots
from railhouse.report.parts import Chart, Figure, Page, Part, Table, Tile
from railhouse.report.source import Source, split

MOST_SECTIONS, MOST_MODES = 10, 8
X, SPEED, TIME, ENERGY = "Distance run (km)", "Speed (km/h)", "Running time (s)", "Energy (kWh for each 1,000 t)"
PHASES = {"accelerating": plots.ORANGE, "cruising": plots.BLUE, "coasting": plots.GREEN, "braking": plots.RED}
NO_RUNS = "No train has run a whole section."


def parts(source: Source) -> Iterator[Part]:
    (runs,) = source.records("""
        select count(*) as total, 100 * avg((late_seconds <= 0)::int) as on_time, median(kwh_a_kt) as energy,
            100 * (select count(*) from driving.fct_driving_events where event = 'harsh_braking') / nullif(count(*),
                0) as harsh
        from driving.fct_section_runs
    """)
    lack = source.lack_of_model("mode") or "No section has enough runs to find modes in."
    yield Tile("Section runs", runs["total"])
    yield Tile("Within the timetable", runs["on_time"], "%")
    yield Tile("Median energy of a run", runs["energy"], "kWh for each 1,000 t")
    yield Tile("Harsh brakings", runs["harsh"], "in 100 runs")
    yield Table(
        "What to coach",
        """
        select section_id as "Section", floor(least(from_m, to_m) / 1000)::int as "At km", difference as "Habit",
            count(distinct (vehicle_id, started_at_utc)) as "Runs", sum(extra_kwh) as "Extra energy (kWh)",
            avg(extra_kwh_a_kt) as "Each time (kWh for each 1,000 t)", -avg(extra_seconds) as "Time gained (s)"
        from driving.fct_coaching where not coalesce(is_explained_by_signal, false)
        group by 1, 2, 3 having sum(extra_kwh_a_kt) > 0 order by 5 desc, sum(extra_kwh_a_kt) desc, 1, 2, 3
        """,
        "No run uses more energy than its section's recommended mode.",
        None if source.has("driving.dim_driving_modes where kwh_a_kt is not null") else lack,
        "Against the most economical mode that keeps time. Stretches that a signal explains are left out.",
    )
    sections = source.records(
        f"from driving.dim_line_sections where runs > 0 order by runs desc, section_id limit {MOST_SECTIONS}"
    )

    def each(chart: Callable[[Source, dict[str, Any]], Figure | None]) -> dict[str, Figure | None]:
        return {f"Section {section['section_id']}": chart(source, section) for section in sections}

    yield Chart(
        "Speed by distance, for each mode",
        each(_speeds),
        lack,
        f"Median speed of the {MOST_MODES} commonest modes, and beneath it each mode's phases. Click a mode in the "
        f"legend to hide it.",
        True,
    )
    yield Chart("Running time against the timetable", each(_times), NO_RUNS)
    yield Chart(
        "Energy against time",
        each(_energy),
        lack,
        "One dot for each mode, with its 10th to 90th percentile of time. Larger is commoner.",
    )
    yield Table(
        "Modes",
        """
        select mode_id as "Mode", name as "Name", is_recommended as "Recommended", 100 * share as "Share (%)",
            running_seconds_p50 as "Median time (s)", 100 * on_time_share as "On time (%)",
            kwh_a_kt as "Energy (kWh for each 1,000 t)"
        from driving.dim_driving_modes order by section_id, is_recommended desc, share desc
        """,
        unknown=lack,
    )
    yield Table(
        "Timetable margins",
        """
        select section_id as "Section", runs as "Runs", scheduled_seconds as "Timetable (s)",
            running_seconds_p50 as "Median (s)",
            running_seconds_p90 as "90th percentile (s)",
            scheduled_seconds - running_seconds_p50 as "Margin at the median (s)",
            scheduled_seconds - running_seconds_p90 as "At the 90th (s)"
        from driving.dim_line_sections order by 6, 1
        """,
        unknown=NO_RUNS,
    )


def _speeds(source: Source, section: dict[str, Any]) -> Figure | None:
    points = source.columns(
        f"""
        with modes as (from driving.dim_driving_modes where section_id = $section_id order by is_recommended desc,
            share desc limit {MOST_MODES})
        select mode_id as "Mode", name as "Name", is_recommended, abs(chainage_m - $from_m) / 1000 as "{X}",
            3.6 * speed_mps_p50 as "{SPEED}"
        from driving.fct_mode_profiles join modes using (mode_id) order by is_recommended desc, share desc, mode_id,
            point
        """,
        **section,
    )
    modes = split(points, "Mode")
    speeds = (
        plots.line(
            rows,
            X,
            SPEED,
            mode + " (recommended)" * rows["is_recommended"][0],
            line={"color": colour, "width": 1.5 + 2 * rows["is_recommended"][0]},
            text=plots.plotted(rows["Name"][0]),
            hovertemplate="%{text}<br>%{x:.1f} km: %{y:.0f} km/h",
        )
        for (mode, rows), colour in zip(modes.items(), (plots.INK, *plots.SERIES), strict=False)
    )
    stretches = source.columns(
        f"""
        with turns as (
            select mode_id, phase, point, abs(chainage_m - $from_m) / 1000 as km
            from driving.fct_mode_profiles where mode_id in (select unnest($modes))
            qualify phase is distinct from lead(phase) over (partition by mode_id order by point)
        )
        select mode_id as "Mode", phase, km as "{X}",
            lag(km, 1, 0) over (partition by mode_id order by point) as start_km
        from turns
        """,
        modes=list(modes) or [""],
        **section,
    )
    phases = split(stretches, "phase")
    strips = (
        plots.line(
            plots.joined_by_gaps(phases[phase], {X: ("start_km", X)}),
            X,
            "Mode",
            phase,
            yaxis="y2",
            legend="legend2",
            line={"color": colour, "width": 11},
        )
        for phase, colour in PHASES.items()
        if phase in phases
    )
    limit = section["speed_limit_mps"]
    return plots.figure(
        *speeds,
        *strips,
        height=560,
        xaxis={"anchor": "y2"},
        yaxis={"domain": [0.42, 1], "rangemode": "tozero"},
        yaxis2={
            "domain": [0, 0.3],
            "type": "category",
            "categoryarray": plots.plotted(list(modes)[::-1]),
            "showgrid": False,
            "dtick": 1,
        },
        legend2={"orientation": "h", "x": 0, "y": 0.3, "yanchor": "bottom"},
        shapes=[plots.rule("y", 3.6 * limit, "limit")] if limit else [],
    )


def _timetable(section: dict[str, Any]) -> list[dict[str, Any]]:
    return [plots.rule("x", section["scheduled_seconds"], "timetable")] if section["scheduled_seconds"] else []


def _times(source: Source, section: dict[str, Any]) -> Figure | None:
    width = max(1, round((section["running_seconds_p90"] - section["running_seconds_p10"]) / 15))
    counts = source.columns(
        f"""
        select (floor(running_seconds / {width}) + 0.5) * {width} as "{TIME}", count(*) as "Runs"
        from driving.fct_section_runs
        where section_id = $section_id and running_seconds < $running_seconds_p90 + {30 * width} group by 1
        order by 1 desc limit 200
        """,
        **section,
    )
    return plots.figure(plots.bars(counts, TIME, "Runs", width=0.9 * width), shapes=_timetable(section), height=350)


def _energy(source: Source, section: dict[str, Any]) -> Figure | None:
    modes = source.columns(
        f"""
        select mode_id as "Mode", name as "Name", running_seconds_p50 as "{TIME}", kwh_a_kt as "{ENERGY}",
            100 * share as "Share (%)",
            running_seconds_p10 as low, running_seconds_p90 as high, is_recommended
        from driving.dim_driving_modes where section_id = $section_id and kwh_a_kt is not null order by is_recommended,
            share desc limit 40
        """,
        **section,
    )
    return plots.figure(
        *(
            plots.dots(
                rows,
                TIME,
                ENERGY,
                "recommended" if is_best else "others",
                tips=("Mode", "Name", "Share (%)"),
                error_x=plots.interval(rows, TIME, "low", "high"),
                marker={
                    "color": plots.GREEN if is_best else plots.BLUE,
                    "size": [6 + 3 * share**0.5 for share in rows["Share (%)"]],
                    "opacity": 0.9,
                },
            )
            for is_best, rows in split(modes, "is_recommended").items()
        ),
        shapes=_timetable(section),
    )


PAGE = Page(
    "driving",
    "Driving",
    "How sections are driven, and what each way costs in time and energy.",
    parts,
    "driving",
    ("recorder_events",),
)
