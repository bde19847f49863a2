"""Settings for unattended runs. None of them changes a result."""

from pydantic import Field, NonNegativeFloat, field_validator

from railhouse.landing.feeds import FEEDS
from railhouse.settings.section import Section, require_known

OFF = "off"
# The others describe the railway, and may rightly stay as they are for years.
_REGULAR_FEEDS = (
    "tickets",
    "equipment_logs",
    "vehicle_positions",
    "accelerations",
    "vehicle_responses",
    "recorder_events",
)
_USUAL_DAYS = 7


class ScheduleSettings(Section):
    refresh_cron: str = Field("0 * * * *", description="When to build, in `timezone`, or `off`. Put it in quotes.")
    retrain_cron: str = Field("30 2 1 * *", description="When to train a challenger for each domain, or `off`.")
    retrain_when_due: bool = Field(
        True,
        description="Whether a refresh also retrains models whose inputs have drifted or whose history has doubled.",
    )
    timeout_minutes: float = Field(240, gt=0, le=100_000, description="A step that takes longer is ended.")
    retries: int = Field(2, ge=0, le=100, description="How often a failed step is tried again.")
    retry_delay_seconds: float = Field(60, ge=0, description="The wait before each of those tries.")
    port: int = Field(4200, ge=1, le=65535, description="Of the local Prefect server, on 127.0.0.1.")
    stale_after_days: dict[str, NonNegativeFloat] = Field(
        {},
        description="How long a feed may go without a new file, as in `{tickets: 2}`; 0 is for ever. By default "
        f"{_USUAL_DAYS} for {', '.join(_REGULAR_FEEDS)}, and for ever for the others.",
    )

    @field_validator("stale_after_days")
    @classmethod
    def _declared_feeds(cls, days: dict[str, float]) -> dict[str, float]:
        require_known("feed", days, FEEDS)
        return days

    def days_until_stale(self, feed: str) -> float | None:
        return min(self.stale_after_days.get(feed, _USUAL_DAYS if feed in _REGULAR_FEEDS else 0), 36_500) or None
