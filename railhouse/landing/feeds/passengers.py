"""The passenger domain's feeds."""

from railhouse.landing.declarations import Column, Feed, Kind

EARTH_KM = (0, 20_000)

STATIONS = Feed(
    "stations",
    "passengers",
    "One row for each station.",
    (
        Column("station_id", Kind.ID, "The station's code, as tickets give it.", is_required=True),
        Column("name", Kind.TEXT, "The station's name."),
        Column("city", Kind.ID, "The city that it serves. If empty, it is its own city, named by its id."),
        Column("latitude", Kind.NUMBER, "Degrees north.", bounds=(-90, 90)),
        Column("longitude", Kind.NUMBER, "Degrees east.", bounds=(-180, 180)),
    ),
)

CITY_DISTANCES = Feed(
    "city_distances",
    "passengers",
    "One row for each pair of cities. It serves both directions.",
    (
        Column("origin_city", Kind.ID, "One city, as the stations name it.", is_required=True),
        Column("destination_city", Kind.ID, "The other city.", is_required=True),
        Column("distance_km", Kind.NUMBER, "The distance by rail.", is_required=True, unit="km", bounds=EARTH_KM),
    ),
)

TICKETS = Feed(
    "tickets",
    "passengers",
    "One row for each version of a ticket: one passenger on one train.",
    (
        Column("ticket_id", Kind.ID, "The same in every version of the ticket.", is_required=True),
        Column("passenger_id", Kind.PERSON, "Who travels.", is_required=True),
        Column("origin_station_id", Kind.ID, "Where the passenger boards.", is_required=True),
        Column("destination_station_id", Kind.ID, "Where the passenger leaves the train.", is_required=True),
        Column("departed_at", Kind.TIME, "When the train leaves. This is the ticket's time.", is_required=True),
        Column("arrived_at", Kind.TIME, "When it arrives. Transfers are recognised only after a known arrival."),
        Column("order_id", Kind.ID, "Shared by tickets that were bought together.", blanks=("na", "none")),
        Column("purchaser_id", Kind.PERSON, "Who paid, in the same id space as passengers."),
        Column("booked_at", Kind.TIME, "When the ticket was bought."),
        Column("fare", Kind.MONEY, "The price, in one currency throughout."),
        Column("distance_km", Kind.NUMBER, "The ticket's distance; 0 is unknown.", unit="km", bounds=EARTH_KM),
        Column("seat_class", Kind.TEXT, "The class of travel."),
        Column("channel", Kind.TEXT, "Where the ticket was sold."),
        Column("is_points_redemption", Kind.BOOLEAN, "Whether it was paid for with loyalty points."),
        Column(
            "status",
            Kind.CHOICE,
            "Empty means valid.",
            choices={"valid": (), "refunded": ("refund",), "cancelled": ("canceled",)},
        ),
        Column("updated_at", Kind.TIME, "When this version was made. The latest version wins."),
    ),
)

PASSENGERS = Feed(
    "passengers",
    "passengers",
    "One row for each registered customer.",
    (
        Column("passenger_id", Kind.PERSON, "As tickets give it.", is_required=True),
        Column("gender", Kind.TEXT, "In your own codes."),
        Column("birth_year", Kind.INTEGER, "Four digits.", bounds=(0, 9999)),
        Column("home_city", Kind.ID, "As the stations name it."),
        Column("has_marketing_consent", Kind.BOOLEAN, "Whether campaigns may contact this person."),
    ),
)

FEEDS = (STATIONS, CITY_DISTANCES, TICKETS, PASSENGERS)
