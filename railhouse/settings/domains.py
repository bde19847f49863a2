"""Each domain's settings. SQL sees them in one row, so no name may occur twice."""

import math
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from railhouse.settings.section import Section


class PassengerSettings(Section):
    transfer_minutes: int = Field(
        120, ge=0, le=10**6, description="The longest wait between two legs of one trip. 0 turns merging off."
    )
    hidden_trip_max_days: int = Field(
        365, ge=0, le=10**5, description="No hidden trip is inferred between departures further apart than this."
    )
    first_band_km: float = Field(50, gt=0, description="Where the first distance band ends.")
    band_width_km: float = Field(100, gt=0, description="The width of every later band.")
    segment_weight: float = Field(0.6, ge=0, description="Segment loyalty's share of the loyalty index.")
    distance_weight: float = Field(0.3, ge=0, description="Distance loyalty's share of the index.")
    overall_weight: float = Field(0.1, ge=0, description="Overall loyalty's share. The three add up to 1.")
    low_loyalty_up_to: float = Field(10, ge=0, description="The highest index of the group `low`.")
    moderate_loyalty_up_to: float = Field(50, description="The highest index of the group `moderate`.")
    high_loyalty_up_to: float = Field(80, le=100, description="The highest index of the group `high`.")
    max_party_size: int = Field(20, ge=1, le=1000, description="Larger parties make no co-travel relations.")
    reseller_min_passengers: int = Field(
        50, ge=1, le=10**9, description="Whoever buys for this many other people is a likely reseller."
    )

    forecasts: bool = Field(True, description="Whether to train and score group forecasts and lapse risks.")
    group_horizon_days: int = Field(180, ge=7, le=3650, description="The period whose group is forecast.")
    lapse_horizon_days: int = Field(90, ge=7, le=3650, description="A lapse is no trip for this many days.")
    active_days: int = Field(180, ge=1, le=3650, description="Everyone with a trip this recent has a lapse risk.")
    group_method: Literal["same_as_last_period", "graph_attention", "railhouse"] | None = Field(
        None, description="`same_as_last_period`, `graph_attention` or `railhouse`. By default, the backtest's winner."
    )
    lapse_method: Literal["recency", "graph_attention", "railhouse"] | None = Field(
        None, description="`recency`, `graph_attention` or `railhouse`. By default, the backtest's winner."
    )
    sampled_neighbours: int = Field(10, ge=5, le=100, multiple_of=5, description="Neighbours kept in each graph.")
    campaign_size: int = Field(10_000, ge=1, le=10**9, description="The most people on the campaign list.")
    hold_out_share: float = Field(0.1, ge=0, lt=1, description="The share of that list not to contact, as a control.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not math.isclose(self.segment_weight + self.distance_weight + self.overall_weight, 1):
            raise ValueError("segment_weight, distance_weight and overall_weight must add up to 1")
        tops = (self.low_loyalty_up_to, self.moderate_loyalty_up_to, self.high_loyalty_up_to)
        if any(lower >= higher for lower, higher in pairwise(tops)):
            raise ValueError("low_loyalty_up_to, moderate_loyalty_up_to and high_loyalty_up_to must rise")
        return self


class EquipmentSettings(Section):
    episode_gap_minutes: int = Field(
        60, ge=0, le=10**6, description="Fault rows of one train and type at most this far apart form an episode."
    )
    operating_gap_minutes: int = Field(
        60, ge=1, le=1440, description="A train is not operating between records further apart than this."
    )
    overdue_download_days: int = Field(7, ge=1, le=3650, description="A cab silent for this many days is listed.")

    fault_forecasts: bool = Field(True, description="Whether to train and score fault risks.")
    fault_horizon_days: int = Field(
        7, ge=1, le=90, description="The days ahead that a risk covers and an alert stands."
    )
    recent_record_days: int = Field(7, ge=1, le=90, description="A train with no record this recent has no known risk.")
    fault_method: Literal["faulted_recently", "cgan_xgboost", "railhouse"] | None = Field(
        None, description="`faulted_recently`, `cgan_xgboost` or `railhouse`. By default, the backtest's winner."
    )
    depot_slots: int | None = Field(
        None,
        ge=0,
        le=10**6,
        description="The most alerts a day. By default, one for every 20 trains with a known risk.",
    )
    alert_min_probability: float = Field(0.02, ge=0, le=1, description="A train with less risk is never alerted.")
    augmented_ratio: float = Field(
        0.01, gt=0, le=1, description="The paper's method generates faults up to this many for each normal record."
    )
    importance_share: float = Field(0.8, gt=0, le=1, description="Where the ranking of signals is cut.")


class TrackSettings(Section):
    section_m: int = Field(25, ge=10, le=50, description="The length of the sections that condition is given for.")
    smoothing_m: int = Field(25, ge=1, le=200, description="The window over which signal energy is smoothed.")
    place_reach_m: float = Field(100, gt=0, le=5000, description="Work logged at one place reaches this far each way.")
    min_change: float = Field(
        0.25, gt=0, le=10, description="The smallest step in vibration that is a change, as a share."
    )
    work_record_days: int = Field(21, ge=0, le=365, description="Work this near in time explains a change.")
    unmeasured_days: int = Field(30, ge=1, le=3650, description="A section with no usable pass this recent is unknown.")
    vibration_limit_mps2: float | None = Field(
        None, gt=0, description="The corrected vibration that calls for work. By default, what logged work was done at."
    )
    line_speed_kmh: float | None = Field(
        None, gt=0, description="Chooses the geometry limits. By default, each line's highest measured speed."
    )

    need_forecasts: bool = Field(True, description="Whether to train and score maintenance needs.")
    need_horizon_days: int = Field(60, ge=7, le=730, description="The days ahead in which work is due.")
    need_method: Literal["roughest_now", "energy_knn", "railhouse"] | None = Field(
        None, description="`roughest_now`, `energy_knn` or `railhouse`. By default, the backtest's winner."
    )
    machine_hours: float = Field(16, gt=0, description="The machine time that the plan fills, for each type of work.")
    machine_m_an_hour: float = Field(400, gt=0, description="How fast the machine works.")
    site_setup_minutes: float = Field(30, ge=0, description="The time lost at each site.")


class SafetySettings(Section):
    limit_profile: Literal["standard", "dynamic", "nadal", "paper"] = Field(
        "standard", description="`standard`, `dynamic`, `nadal` or `paper`, as listed in safety.dim_limits."
    )
    yq_limit: float | None = Field(None, gt=0, description="In place of the profile's limit for Y/Q.")
    unloading_limit: float | None = Field(None, gt=0, description="In place of its limit for unloading.")
    lateral_force_limit_kn: float | None = Field(None, gt=0, description="In place of Prud'homme's limit.")
    axle_load_kn: float = Field(150, gt=0, description="The static axle load in Prud'homme's limit.")
    flange_angle_degrees: float = Field(70, ge=45, lt=90, description="For Nadal's limit.")
    flange_friction: float = Field(0.36, gt=0, lt=1, description="For Nadal's limit.")
    sliding_mean_m: float = Field(2, ge=0.01, le=100, description="What measures are smoothed over, to be judged.")
    assessment_m: int = Field(100, ge=10, le=10_000, description="The length of an assessed section.")
    alert_gap_m: float = Field(10, ge=0, description="Exceedances this close together are one alert, or one place.")

    safety_estimates: bool = Field(True, description="Whether to train, estimate and forecast.")
    horizon_m: float = Field(50, ge=5, le=500, description="How far ahead a peak is forecast.")
    test_from_m: float | None = Field(
        None, description="The backtest learns below this chainage and tests beyond. By default, the last fifth."
    )
    safety_method: Literal["mean", "hybrid_k5", "railhouse"] | None = Field(
        None, description="`mean`, `hybrid_k5` or `railhouse`. By default, the backtest's winner."
    )


class DrivingSettings(Section):
    stop_tolerance_m: float = Field(
        50, ge=0, le=2000, description="A stop this near a section's end, plus 1% of its length, is at that end."
    )
    top_speed_mps: float = Field(120, gt=0, description="No train is faster, so a faster row or run is an error.")
    longest_run_hours: float = Field(6, gt=0, le=100, description="A longer run is set aside.")
    overspeed_margin_mps: float = Field(0.5, ge=0, description="How far past the limit counts as overspeed.")
    harsh_braking_mps2: float = Field(1, gt=0, description="The deceleration, over five seconds, that is harsh.")
    station_zone_m: float = Field(
        1000, gt=0, description="The departure's and the arrival's share of a section, up to a quarter each."
    )

    driving_modes: bool = Field(True, description="Whether to find modes and assign runs to them.")
    mode_method: Literal["kmeans", "dec", "railhouse"] | None = Field(
        None, description="`kmeans`, `dec` or `railhouse`. By default ours, unless another agrees better with labels."
    )
