"""Every setting, declared once. The template, dbt's source and the reference page follow from here."""

import math
from collections.abc import Iterable
from datetime import date
from itertools import pairwise
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from railhouse.errors import suggestion
from railhouse.landing.declarations import UNITS, Feed
from railhouse.landing.feeds import FEEDS

OneOrMore = Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value or ""])]


def _require_known(what: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"unknown {what} '{name}'; {suggestion(str(name), known)}")


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_and_filled_in(cls, given: Any) -> Any:
        if given is None:
            return {}
        if not isinstance(given, dict):
            raise ValueError("expected lines of the form 'name: value'")
        _require_known("setting", given, cls.model_fields)
        return {name: value for name, value in given.items() if value is not None}


class FeedSettings(Section):
    columns: dict[str, OneOrMore] = Field(
        {}, description="Our column: your header, or a list of alternatives. One header may serve twice."
    )
    constants: dict[str, str] = Field({}, description="Our column: its value in files that lack it.")
    values: dict[str, dict[str, str | None]] = Field(
        {}, description="Our column: your codes and what they mean. A code with no meaning becomes empty."
    )
    keep: dict[str, OneOrMore] = Field({}, description="Your header: the values of the rows to load.")
    ignore: OneOrMore = Field([], description="Your headers to leave out, even if they have one of our names.")
    units: dict[str, str] = Field({}, description="Our column: the unit that your files use.")
    encoding: str | None = Field(
        None, description="The legacy encoding to consider beside Unicode, in place of GB18030 and Windows-1252."
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = Field(
        None, description="`dmy`, `mdy` or `ymd`, for dates such as 01/02/2024. Else the file must show it."
    )
    decimal_mark: Literal[".", ","] | None = Field(
        None, description='`"."` or `","`, for numbers such as 1,234. Else the file must show it.'
    )
    channels: dict[str, Annotated[str, Field(pattern=r"^.+ [xyz]$")]] = Field(
        {},
        description="For DR-Train's samples, each channel's sensor and axis: `3: truck z` or `LRV4313/6: rear x`.",
    )
    sample_hz: float | None = Field(None, gt=0, description="For DR-Train's samples, their rate. By default 1651.6.")

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str) -> str:
        import chardet

        try:
            chardet.detect(b"", include_encodings=[encoding], empty_input_encoding=None, no_match_encoding=None)
        except ValueError:
            raise ValueError(f"unknown encoding '{encoding}'; examples are latin-1, gb18030 and cp1251") from None
        return encoding

    def check_against(self, feed: Feed) -> None:
        for section in ("columns", "constants", "values", "units"):
            _require_known(f"column in {feed.name}.{section}:", getattr(self, section), feed.by_name)
        for column in feed.columns:
            meanings = [*self.values.get(column.name, {}).values(), self.constants.get(column.name)]
            if column.choices:
                chosen = [meaning.casefold() for meaning in meanings if meaning]
                _require_known(f"value for {feed.name}.{column.name}:", chosen, column.choices)
        for name, unit in self.units.items():
            stored_unit = feed.by_name[name].unit
            if stored_unit is None:
                raise ValueError(f"{feed.name}.units: '{name}' has no unit")
            _require_known(f"unit in {feed.name}.units.{name}:", [unit], UNITS[stored_unit])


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


class LearningSettings(Section):
    seed: int = Field(0, ge=0, lt=2**31, description="The same data and seed give the same models and samples.")
    preset: Literal["quick", "paper"] = Field(
        "quick", description="`quick` trains on samples that suit two cores, and `paper` at the papers' sizes."
    )

    @property
    def most_examples(self) -> int:
        return {"quick": 150_000, "paper": 2_000_000}[self.preset]


class Settings(Section):
    timezone: str = Field("UTC", description="The zone of times without an offset, and of every time in the marts.")
    as_of: date | None = Field(
        None,
        description="Records after this day are ignored. By default, the day of each domain's newest "
        "observation that was not in the future when it landed.",
    )
    memory_gb: float = Field(5, ge=0.5, description="What the database may use before it works on disk.")
    feeds: dict[str, FeedSettings] = Field({}, description="How to read each feed's files.")
    learning: LearningSettings = Field(default_factory=LearningSettings, description="All learned results.")
    passengers: PassengerSettings = Field(default_factory=PassengerSettings, description="The passenger domain.")
    equipment: EquipmentSettings = Field(default_factory=EquipmentSettings, description="The equipment domain.")
    track: TrackSettings = Field(default_factory=TrackSettings, description="The track domain.")

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            hint = suggestion(name, available_timezones())
            example = hint if hint.endswith("?") else "an example is Asia/Shanghai"
            raise ValueError(f"unknown time zone '{name}'; {example}") from None

    @field_validator("as_of", mode="before")
    @classmethod
    def _iso_date(cls, value: Any) -> Any:
        # pydantic would read 20201231 as seconds since 1970.
        return date.fromisoformat(value) if isinstance(value, str) else value

    @field_validator("feeds")
    @classmethod
    def _declared_feeds(cls, feeds: dict[str, FeedSettings]) -> dict[str, FeedSettings]:
        _require_known("feed", feeds, FEEDS)
        for name, feed_settings in feeds.items():
            feed_settings.check_against(FEEDS[name])
        return feeds

    def of(self, feed: Feed) -> FeedSettings:
        return self.feeds.get(feed.name) or FeedSettings()

    def task_terms(self) -> dict[str, tuple[str, str | None]]:
        """For each learned task, the settings that define its outcome, and the method that the user insists on."""
        own, fleet, track = self.passengers, self.equipment, self.track
        weights = [own.segment_weight, own.distance_weight, own.overall_weight, own.first_band_km, own.band_width_km]
        tops = [own.low_loyalty_up_to, own.moderate_loyalty_up_to, own.high_loyalty_up_to]
        group = [own.group_horizon_days, own.transfer_minutes, own.hidden_trip_max_days, *weights, *tops]
        return {
            "group": (" ".join(f"{number:g}" for number in group), own.group_method),
            "lapse": (f"{own.lapse_horizon_days} {own.active_days}", own.lapse_method),
            "fault": (f"{fleet.fault_horizon_days} {fleet.episode_gap_minutes}", fleet.fault_method),
            "need": (f"{track.need_horizon_days} {track.section_m}", track.need_method),
        }

    def sections(self) -> dict[str, Section]:
        return {name: value for name, value in self if isinstance(value, Section)}
