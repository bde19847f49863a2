"""Vibration by chainage and date, with works and changes drawn over it."""

import math
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from railhouse.report import plots
from railhouse.report.parts import Figure
from railhouse.report.source import Source, split

MOST_TRACKS, MOST_COLUMNS, MOST_ROWS, MOST_DAYS, MOST_MARKS, CLOSE_UP_M = 6, 200, 60, 730, 200, 4000
DAY_MS = 86_400_000
WITHIN = "line_id = $line_id and direction = $direction and to_m > $first_m and from_m < $last_m"


def strip_charts(source: Source) -> Iterator[tuple[str, Figure | None]]:
    """The roughest tracks, each whole and, if it is long, around its roughest place."""
    for track in source.records(f"""
        with roughest as (
            select line_id, direction, max_by(from_m, vertical_mps2) as worst_m, max(vertical_mps2) as worst
            from track.fct_section_outlook group by all
        )
        select line_id, direction, min(from_m) as first_m, max(to_m) as last_m, max(to_m - from_m) as section_m,
            worst_m,
            greatest(min(measured_on), max(measured_on) - {MOST_DAYS}) as first_day, max(measured_on) as last_day,
            count(distinct measured_on) as days
        from track.fct_section_condition left join roughest using (line_id, direction)
        group by line_id, direction, worst_m, worst order by worst desc, 1, 2 limit {MOST_TRACKS}
    """):
        name = f"{track['line_id']} {track['direction']}"
        yield name, _strip(source, track)
        if track["last_m"] - track["first_m"] > 2 * CLOSE_UP_M and track["worst_m"] is not None:
            first_m = max(track["first_m"], track["worst_m"] - CLOSE_UP_M / 2)
            yield (
                f"{name}, around km {track['worst_m'] / 1000:.1f}",
                _strip(source, track | {"first_m": first_m, "last_m": first_m + CLOSE_UP_M}),
            )


def _strip(source: Source, track: dict[str, Any]) -> Figure | None:
    metres, days = track["last_m"] - track["first_m"], (track["last_day"] - track["first_day"]).days + 1
    cell_m = track["section_m"] * math.ceil(metres / track["section_m"] / MOST_COLUMNS)
    cell_days = math.ceil(days / min(MOST_ROWS, track["days"]))
    grid: list[list[float | None]] = [[None] * math.ceil(metres / cell_m) for _ in range(math.ceil(days / cell_days))]
    for cell in source.records(
        f"""
        select ($last_day - measured_on) // {cell_days} as age,
            floor(greatest(from_m - $first_m, 0) / {cell_m})::int as place, max(vertical_mps2) as rms
        from track.fct_section_condition where {WITHIN} and measured_on >= $first_day and vertical_mps2 is not null
        group by all
        """,
        **track,
    ):
        grid[cell["age"]][cell["place"]] = float(f"{cell['rms']:.3g}")
    if not (levels := sorted(rms for row in grid for rms in row if rms is not None)):
        return None
    heat = {
        "type": "heatmap",
        "z": grid,
        "x0": (track["first_m"] + cell_m / 2) / 1000,
        "dx": cell_m / 1000,
        # The rows' edges.
        "y": [f"{track['last_day'] - timedelta(age * cell_days)} 12:00" for age in range(len(grid) + 1)],
        "colorscale": plots.CALM_TO_HOT,
        # A switch or a joint must not take the whole scale.
        "zmin": levels[len(levels) // 50],
        "zmax": levels[-1 - len(levels) // 200],
        "colorbar": {"title": {"text": "m/s²"}, "thickness": 10, "outlinewidth": 0},
        "hoverongaps": False,
        "hovertemplate": "km %{x:.3f}, about %{y|%Y-%m-%d}<br>%{z} m/s² RMS<extra></extra>",
    }
    marks = source.columns(
        f"""
        select kind, day as "Date", greatest(from_m, $first_m) / 1000 as first_km,
            least(to_m, $last_m) / 1000 as last_km, what as "What" from (
            select 'work' as kind, worked_on as day, line_id, direction, from_m, to_m, work_type as what
            from track.fct_work_effects
            union all
            select change, changed_on, line_id, direction, from_m, to_m,
                format('{{}} vibration × {{:.2f}}', axis, ratio) from track.fct_track_changes
        ) where {WITHIN} and day >= $first_day order by day desc limit {MOST_MARKS}
        """,
        **track,
    )
    kinds = split(marks, "kind")
    styles = {
        "work": ("logged work", plots.INK, 5),
        "better": ("got better", "#00b383", 2.5),
        "worse": ("got worse", "#b0189c", 2.5),
    }
    strokes = (
        plots.line(
            plots.joined_by_gaps(kinds.get(kind, {}), {"km": ("first_km", "last_km")}),
            "km",
            "Date",
            name,
            tips=("What",),
            line={"color": colour, "width": width},
        )
        for kind, (name, colour, width) in styles.items()
    )
    return plots.figure(
        heat,
        *strokes,
        height=440,
        xaxis={"title": {"text": "Chainage (km)"}, "showgrid": False},
        yaxis={"type": "date", "showgrid": False} | ({"tickformat": "%Y-%m-%d", "dtick": DAY_MS} if days < 8 else {}),
    )
