"""The settings as a whole. The template, dbt's source and the reference page follow from here."""

from datetime import UTC, date, datetime
from typing import Any, Literal, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, field_validator

from railhouse.errors import suggestion
from railhouse.landing.declarations import Feed
from railhouse.landing.feeds import FEEDS
from railhouse.settings.domains import (
    DrivingSettings,
    EquipmentSettings,
    PassengerSettings,
    SafetySettings,
    TrackSettings,
)
from railhouse.settings.feeds import FeedSettings
from railhouse.settings.schedule import ScheduleSettings
from railhouse.settings.section import Folder, Section, require_known
from railhouse.settings.spark import SparkSettings

TASK_DOMAINS = {
    "group": "passengers",
    "lapse": "passengers",
    "fault": "equipment",
    "need": "track",
    "safety": "safety",
    "mode": "driving",
}
# The settings that say how and when to build, and change no result.
OPERATIONAL = {"memory_gb", "target", "landing", "spark", "schedule"}


class LearningSettings(Section):
    seed: int = Field(0, ge=0, lt=2**31, description="The same data and seed give the same models and samples.")
    preset: Literal["quick", "paper"] = Field(
        "quick", description="`quick` trains on samples that suit two cores, and `paper` at the papers' sizes."
    )

    @property
    def most_examples(self) -> int:
        return {"quick": 150_000, "paper": 2_000_000}[self.preset]


class RailwaySettings(Section):
    review_days: int = Field(90, ge=7, le=3650, description="The recent past that vehicles and places are judged on.")
    rough_ride_ratio: float = Field(
        1.25, gt=1, description="A vehicle that vibrates this much more than its peers is rough."
    )


class Settings(Section):
    timezone: str = Field("UTC", description="The zone of times without an offset, and of every time in the marts.")
    as_of: date | None = Field(
        None,
        description="Records after this day are ignored. By default, the day of each domain's newest "
        "observation that was not in the future when it landed.",
    )
    memory_gb: float = Field(5, ge=0.5, description="What the database may use before it works on disk.")
    target: Literal["duckdb", "spark"] = Field(
        "duckdb", description="The engine of every command: `duckdb` or `spark`."
    )
    landing: Folder | None = Field(
        None, description="Where landed rows are kept. By default, the workspace's `landing`."
    )
    feeds: dict[str, FeedSettings] = Field({}, description="How to read each feed's files.")
    learning: LearningSettings = Field(default_factory=LearningSettings, description="All learned results.")
    passengers: PassengerSettings = Field(default_factory=PassengerSettings, description="The passenger domain.")
    equipment: EquipmentSettings = Field(default_factory=EquipmentSettings, description="The equipment domain.")
    track: TrackSettings = Field(default_factory=TrackSettings, description="The track domain.")
    safety: SafetySettings = Field(default_factory=SafetySettings, description="The running safety domain.")
    driving: DrivingSettings = Field(default_factory=DrivingSettings, description="The driving domain.")
    railway: RailwaySettings = Field(default_factory=RailwaySettings, description="The tables that span domains.")
    spark: SparkSettings = Field(default_factory=SparkSettings, description="Builds on Spark.")
    schedule: ScheduleSettings = Field(default_factory=ScheduleSettings, description="Unattended runs.")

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
        require_known("feed", feeds, FEEDS)
        for name, feed_settings in feeds.items():
            feed_settings.check_against(FEEDS[name])
        return feeds

    def local(self, utc: datetime) -> datetime:
        return utc.replace(tzinfo=UTC).astimezone(ZoneInfo(self.timezone)).replace(tzinfo=None)

    def local_now(self) -> datetime:
        return self.local(datetime.now(UTC))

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
            "safety": (f"{self.safety.horizon_m:g}", self.safety.safety_method),
            "mode": ("", self.driving.mode_method),
        }

    def sections(self) -> dict[str, Section]:
        return {name: value for name, value in self if isinstance(value, Section)}


def rungs_of(task: str) -> tuple[str, ...]:
    """The names of its trivial rule, the paper's method and ours."""
    choices = type(Settings().sections()[TASK_DOMAINS[task]]).model_fields[f"{task}_method"].annotation
    return get_args(get_args(choices)[0])
