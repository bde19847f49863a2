"""The columns that methods learn from, grouped in the themes that reasons are given in."""

GROUPS = ("low", "moderate", "high", "very_high")
RELATIONS = ("ticketing", "co_travel", "points")

RECENCY = ("days_since_travel", "overdue_ratio")
FREQUENCY = (
    "days_halved_weekly",
    "days_halved_3_weekly",
    "days_halved_60",
    "days_halved_180",
    "travel_days_30",
    "travel_days_90",
)
RHYTHM = ("typical_gap_days", "longest_gap_days", "last_gap_days")
TENURE = ("tenure_days", "travel_days", "travel_day_share")
HABITS = (
    "weekend_share",
    "peak_share",
    "points_share",
    "self_purchased_share",
    "mean_fare",
    "mean_km",
    "mean_booking_lead_days",
    "tickets_a_day",
    "age_years",
)
COMPANY = ("circle_size", "circle_days_since_travel")

ON_SEGMENT = (
    "rail_trips",
    "hidden_trips",
    "recent_rail_trips",
    "recent_hidden_trips",
    "faded_rail_trips",
    "faded_hidden_trips",
    "days_since_segment",
    "loyalty_index",
    "current_group",
    "last_period_group",
)
WAY_BACK = ("back_rail_trips", "back_hidden_trips", "faded_back_rail_trips", "faded_back_hidden_trips")
ELSEWHERE = (
    "band_rail_trips",
    "band_hidden_trips",
    "all_rail_trips",
    "all_hidden_trips",
    "faded_all_rail_trips",
    "faded_all_hidden_trips",
    "all_hidden_share",
    "faded_hidden_share",
    "origin_share",
    "destination_share",
)
SEGMENT = ("distance_km", "segment_hidden_share")
CIRCLE = tuple(
    f"{hops}_{count}"
    for hops in ("near", "far")
    for count in ("rail_trips", "hidden_trips", "all_rail_trips", "all_hidden_trips", "hidden_share")
)

# The paper's table of 14 features is missing from our copy. These follow its description of a profile.
PROFILE = (
    "age_years",
    "is_female",
    "travel_days",
    "tickets_a_day",
    "days_since_travel",
    "tenure_days",
    "typical_gap_days",
    "mean_fare",
    "mean_km",
    "mean_booking_lead_days",
    "weekend_share",
    "peak_share",
    "points_share",
    "self_purchased_share",
)
# The paper learns one segment, so its passengers' and their neighbours' trips there are features too.
SEGMENT_PROFILE = (
    "rail_trips",
    "hidden_trips",
    "recent_rail_trips",
    "recent_hidden_trips",
    "all_rail_trips",
    "all_hidden_trips",
    "distance_km",
)

LAPSE_THEMES = {"recency": RECENCY, "frequency": FREQUENCY, "rhythm": RHYTHM, "tenure": TENURE}
GROUP_THEMES = {"own_trips": ON_SEGMENT + WAY_BACK, "elsewhere": ELSEWHERE, "segment": SEGMENT, "circle": CIRCLE}
