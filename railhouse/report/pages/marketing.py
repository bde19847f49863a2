"""Competition and lapsing. Aggregates only: no passenger's key appears."""

from collections.abc import Iterator

from railhouse.report import plots
from railhouse.report.parts import Chart, Figure, Page, Part, Table, Tile
from railhouse.report.source import Rows, Source, split

SHARE = "By other means (%)"
NO_TRIPS = "No trip between two cities has landed."
GROUPS = {"low": plots.RED, "moderate": plots.ORANGE, "high": plots.SKY, "very_high": plots.BLUE}


def parts(source: Source) -> Iterator[Part]:
    (totals,) = source.records("""
        select 100 * sum(hidden_trips) / sum(hidden_trips + rail_trips) as share, sum(rail_trips) as trips,
            sum(revenue_at_stake) as at_stake, sum(hidden_trips) as hidden,
            min((select first_date from passengers.dim_period)) as since
        from passengers.fct_segment_competition
    """)
    yield Tile("Rail trips between cities", totals["trips"])
    yield Tile("Seen to go by other means", totals["share"], "% of trips")
    yield Tile("Fares at stake", totals["at_stake"])
    yield Tile(
        "Expected to lapse",
        source.value("select round(sum(lapse_probability))::bigint from passengers.fct_lapse_risks"),
        "passengers",
    )
    yield Table(
        "Segments with the most revenue at stake",
        f"""
        select origin_city as "From", destination_city as "To", revenue_at_stake as "Fares at stake",
            hidden_trips as "Trips by other means", rail_trips as "Rail trips",
            100 * competition_intensity as "{SHARE}",
            format('{{:.0f}}–{{:.0f}}', 100 * competition_intensity_low,
                100 * competition_intensity_high)
                as "95% interval (%)",
            distance_km as "Distance (km)"
        from passengers.fct_segment_competition where hidden_trips > 0
        order by revenue_at_stake desc, hidden_trips desc, 1, 2
        """,
        unknown="No gap between two rail trips has been seen, so nothing is known of other means.",
        note=f"Since {totals['since']}, in the fares' currency. Other means are inferred from gaps between "
        "rail trips, so these are lower bounds, not market shares.",
    )
    yield Chart.single(
        "Competition by distance",
        _by_distance(source),
        "No distance is known. Add city_distances, or the stations' coordinates.",
        "With 95% intervals.",
    )
    yield Chart.single(
        "Where the trips are lost",
        _map(source),
        "No competing segment has coordinates. Add them to the stations.",
        "The 30 pairs with the most trips by other means, both ways together. Wider is more.",
    )
    yield Chart.single(
        "Competition by month",
        _by_month(source),
        NO_TRIPS,
        "The first and last months read low, since a gap needs a rail trip on both sides.",
    )
    yield Chart.single(
        "Expected movement between groups",
        _movement(source),
        source.lack_of_model("group") or NO_TRIPS,
        "Of each loyalty group today, where its passengers are expected next period, on segments that they travel "
        "again.",
    )
    risks = source.columns("""
        select least(floor(lapse_probability * 10), 9) * 10 + 5 as "Risk of lapsing (%)", count(*) as "Passengers",
            sum(value_at_risk) as "Fares at risk"
        from passengers.fct_lapse_risks where lapse_probability is not null group by 1 order by 1
    """)
    lack = source.lack_of_model("lapse") or "Nobody has travelled recently."
    yield Chart.single(
        "Lapse risk",
        plots.figure(plots.bars(risks, "Risk of lapsing (%)", "Passengers", tips=("Fares at risk",))),
        lack,
        "Recent passengers, by their chance of making no rail trip in the period ahead.",
    )
    yield Table(
        "Lapse risk by usual origin",
        """
        select usual_origin_city as "City", count(*) as "Passengers", 100 * avg(lapse_probability) as "Mean risk (%)",
            sum(value_at_risk) as "Fares at risk"
        from passengers.fct_lapse_risks join passengers.dim_passengers using (passenger_key)
        group by 1 order by 4 desc, 2 desc, 1
        """,
        unknown=lack,
        note="The command railhouse campaign lists whom to contact.",
        is_wide=False,
    )


def _by_distance(source: Source) -> Figure | None:
    bands = source.columns(f"""
        select (from_km + to_km) / 2 as "Distance (km)", 100 * competition_intensity as "{SHARE}",
            100 * competition_intensity_low as low, 100 * competition_intensity_high as high, rail_trips as "Rail trips"
        from passengers.fct_distance_band_competition order by from_km limit 400
    """)
    spread = plots.interval(bands, SHARE, "low", "high")
    return plots.figure(
        plots.dots(bands, "Distance (km)", SHARE, tips=("Rail trips",), error_y=spread),
        height=440,
        yaxis={"rangemode": "tozero"},
    )


def _map(source: Source) -> Figure | None:
    pairs = source.columns(f"""
        select a.city || ' – ' || b.city as "Between", sum(hidden_trips) as "Trips by other means",
            100 * sum(hidden_trips) / sum(hidden_trips + rail_trips) as "{SHARE}", a.city as a, b.city as b,
            a.longitude as x0, a.latitude as y0, b.longitude as x1, b.latitude as y1
        from passengers.fct_segment_competition
        join passengers.dim_cities as a on a.city = least(origin_city, destination_city)
        join passengers.dim_cities as b on b.city = greatest(origin_city, destination_city)
        group by all having sum(hidden_trips) > 0 order by 2 desc, 1 limit 30
    """)
    if not pairs:
        return None
    most, tips = pairs["Trips by other means"][0], ("Between", "Trips by other means", SHARE)
    strokes = []
    for pair in split(pairs, "Between").values():
        ends = plots.joined_by_gaps(pair, {"Longitude": ("x0", "x1"), "Latitude": ("y0", "y1")})
        stroke = {"color": plots.RED, "width": 1 + 7 * pair["Trips by other means"][0] / most}
        strokes.append(
            plots.line(ends, "Longitude", "Latitude", line=stroke, opacity=0.45, hoverinfo="skip", hovertemplate="")
        )
    middles = pairs | {
        name: [(first + last) / 2 for first, last in zip(pairs[f"{axis}0"], pairs[f"{axis}1"], strict=True)]
        for name, axis in (("Longitude", "x"), ("Latitude", "y"))
    }
    cities = source.columns(
        """
        select city as "City", longitude as "Longitude", latitude as "Latitude" from passengers.dim_cities
        where city in (select unnest($cities))
        order by len(list_filter($cities, lambda each: each = city)) desc, city
        """,
        cities=pairs["a"] + pairs["b"],
    )
    labels = {
        "mode": "markers+text",
        "text": plots.plotted(_with_room(cities)),
        "textposition": "top center",
        "cliponaxis": False,
    }
    return plots.on_a_map(
        *strokes,
        plots.dots(middles, "Longitude", "Latitude", tips=tips, marker={"color": plots.RED, "size": 4}),
        plots.dots(cities, "Longitude", "Latitude", colour=plots.INK, tips=("City",), **labels),
    )


def _with_room(cities: Rows) -> list[str]:
    """The names that would not cover an earlier one. The others are in the tooltips."""
    places = list(zip(cities["Longitude"], cities["Latitude"], strict=True))
    width, height = (max(each) - min(each) for each in (cities["Longitude"], cities["Latitude"]))
    named: list[tuple[float, float]] = []
    for x, y in places:
        if all(abs(x - other_x) > width / 6 or abs(y - other_y) > height / 16 for other_x, other_y in named):
            named.append((x, y))
    return [city if place in named else "" for city, place in zip(cities["City"], places, strict=True)]


def _by_month(source: Source) -> Figure | None:
    months = source.columns(f"""
        select month_date as "Month", 100 * sum(hidden_trips) / sum(hidden_trips + rail_trips) as "{SHARE}",
            sum(rail_trips) as "Rail trips"
        from passengers.fct_monthly_competition group by 1 order by 1 desc limit 120
    """)
    return plots.figure(
        plots.line(months, "Month", SHARE, tips=("Rail trips",), mode="lines+markers"), yaxis={"rangemode": "tozero"}
    )


def _movement(source: Source) -> Figure | None:
    shares = ", ".join(f"100 * avg(probability_{group}) as {group}" for group in GROUPS)
    moves = source.columns(
        f"""
        select format('{{}} ({{:,}})', replace(current_group, '_', ' '), count(*)) as "Group today", {shares}
        from passengers.fct_group_forecasts group by current_group order by list_position($groups, current_group)
        """,
        groups=list(GROUPS),
    )
    stacks = (
        plots.bars(
            moves and moves | {"Next period (%)": moves[group]},
            "Next period (%)",
            "Group today",
            group.replace("_", " "),
            colour,
        )
        for group, colour in GROUPS.items()
    )
    return plots.figure(*stacks, barmode="stack", height=330, legend={"traceorder": "normal"})


PAGE = Page(
    "marketing", "Marketing", "Where rail loses trips, and who may stop travelling.", parts, "passengers", ("tickets",)
)
