"""Plotly figures from query results. Plotly reads tags in text, so every value passes through `plotted`."""

import html
import math
from datetime import date
from decimal import Decimal
from typing import Any

from railhouse.report.parts import Figure
from railhouse.report.source import Rows

Trace = dict[str, Any]

# Told apart with any common colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY, INK = (
    "#1f6fb2",
    "#e69f00",
    "#00936b",
    "#c8401b",
    "#a05c9c",
    "#56b4e9",
    "#8794a1",
    "#1b2733",
)
SERIES = (BLUE, ORANGE, GREEN, PURPLE, SKY, RED, GREY, INK)
CALM_TO_HOT = [[0, "#dcebf5"], [0.45, "#f6dd8c"], [0.75, "#ec8a3c"], [1, "#9c1c0e"]]
LONGEST_LABEL = 80


def plotted(value: Any) -> Any:
    if isinstance(value, list):
        return [plotted(each) for each in value]
    if isinstance(value, str):
        return html.escape(value[:LONGEST_LABEL] + "…" * (len(value) > LONGEST_LABEL), quote=False)
    if isinstance(value, float | Decimal):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return str(value) if isinstance(value, date) else value


def trace(rows: Rows, x: str, y: str, name: str = "", tips: tuple[str, ...] = (), **style: Any) -> Trace | None:
    """`tips` are further columns for the tooltip."""
    if not rows:
        return None
    lines = [f"{title}: %{{{field}{_format(rows[title])}}}" for title, field in [(x, "x"), (y, "y")]]
    lines += [f"{title}: %{{customdata[{index}]{_format(rows[title])}}}" for index, title in enumerate(tips)]
    extra = (
        {"customdata": plotted([list(row) for row in zip(*(rows[tip] for tip in tips), strict=True)])} if tips else {}
    )
    return {
        "x": plotted(rows[x]),
        "y": plotted(rows[y]),
        "name": plotted(name),
        "showlegend": bool(name),
        "hovertemplate": "<br>".join(lines) + ("" if name else "<extra></extra>"),
        # `figure` takes its axes from here.
        "axes": {"xaxis": _axis(x, rows[x]), "yaxis": _axis(y, rows[y])},
        **extra,
        **style,
    }


def _format(values: list[Any]) -> str:
    numbers = [abs(float(value)) for value in values if isinstance(value, float | Decimal)]
    return "" if not numbers else ":,.0f" if max(numbers) >= 1000 else ":.4~r"


def _axis(title: str, values: list[Any]) -> dict[str, Any]:
    """An id such as 0042 or 2020-01 must not be taken for a number or a date."""
    if any(isinstance(value, str) for value in values):
        return {"type": "category", "showgrid": False}
    return {"title": {"text": "" if any(isinstance(value, date) for value in values) else title}}


def line(rows: Rows, x: str, y: str, name: str = "", colour: str = BLUE, **style: Any) -> Trace | None:
    return trace(rows, x, y, name, **{"mode": "lines", "line": {"color": colour, "width": 2}} | style)


def dots(rows: Rows, x: str, y: str, name: str = "", colour: str = BLUE, **style: Any) -> Trace | None:
    return trace(rows, x, y, name, **{"mode": "markers", "marker": {"color": colour, "size": 9}} | style)


def bars(rows: Rows, x: str, y: str, name: str = "", colour: Any = BLUE, **style: Any) -> Trace | None:
    """They lie down if `y` is text."""
    is_lying = bool(rows) and isinstance(rows[y][0], str)
    return trace(rows, x, y, name, type="bar", orientation="h" if is_lying else "v", marker={"color": colour}, **style)


def band(rows: Rows, x: str, low: str, high: str, name: str = "", colour: str = BLUE) -> list[Trace | None]:
    edge: dict[str, Any] = {
        "mode": "lines",
        "line": {"width": 0},
        "hoverinfo": "skip",
        "hovertemplate": "",
        "axes": None,
    }
    shade = f"rgba({','.join(map(str, bytes.fromhex(colour[1:])))},0.18)"
    return [trace(rows, x, low, **edge), trace(rows, x, high, name, fill="tonexty", fillcolor=shade, **edge)]


def interval(rows: Rows, value: str, low: str, high: str) -> dict[str, Any]:
    """For a trace's error_x or error_y."""

    def gaps(end: str) -> list[float | None]:
        pairs = zip(rows.get(value, []), rows.get(end, []), strict=True)
        return [None if None in pair else abs(pair[1] - pair[0]) for pair in pairs]

    return {"array": plotted(gaps(high)), "arrayminus": plotted(gaps(low)), "color": GREY, "thickness": 1.5}


def rule(axis: str, at: Any, label: str = "", colour: str = RED) -> dict[str, Any]:
    """A dashed line across the plot."""
    other = "y" if axis == "x" else "x"
    anchors = {"xanchor": "left", "yanchor": "top"} if axis == "x" else {"xanchor": "right", "yanchor": "bottom"}
    ends = {f"{axis}0": plotted(at), f"{axis}1": plotted(at), f"{other}0": 0, f"{other}1": 1, f"{other}ref": "paper"}
    text = {
        "text": plotted(label),
        "textposition": "end",
        "font": {"color": colour, "size": 11},
        "textangle": 0,
        **anchors,
    }
    return {"type": "line", "line": {"color": colour, "width": 1.5, "dash": "dash"}, "label": text, **ends}


def figure(*traces: Trace | None, **layout: Any) -> Figure | None:
    data = [dict(each) for each in traces if each]
    axes: dict[str, Any] = next(filter(None, [each.pop("axes", None) for each in data]), {})
    if axes and axes["yaxis"].get("type") == "category":
        rows = len({label for each in data for label in each["y"]})
        axes["yaxis"] |= {"autorange": "reversed", "dtick": 1}
        layout.setdefault("height", max(190, 110 + 22 * rows))
    merged = {name: axis | layout.get(name, {}) for name, axis in axes.items()}
    return {"data": data, "layout": layout | merged} if data else None


def on_a_map(*traces: Trace | None) -> Figure | None:
    """Longitude and latitude, to scale. Map tiles would need the network."""
    latitudes = [y for each in traces if each for y in each["y"] if y is not None]
    if not latitudes:
        return None
    stretch = 1 / max(0.05, math.cos(math.radians((min(latitudes) + max(latitudes)) / 2)))
    degrees = {"title": {"text": ""}, "ticksuffix": "°", "nticks": 5}
    return figure(*traces, height=440, xaxis=degrees, yaxis=degrees | {"scaleanchor": "x", "scaleratio": stretch})


def joined_by_gaps(rows: Rows, pairs: dict[str, tuple[str, str]]) -> Rows:
    """Each row as a separate stroke of one trace. `pairs` gives columns their two ends."""
    ends = {name: pairs.get(name, (name, name)) for name in [*rows, *pairs]} if rows else {}
    return {
        name: [value for pair in zip(rows[first], rows[last], strict=True) for value in (*pair, None)]
        for name, (first, last) in ends.items()
    }
