"""What `railhouse.yml` may say, and reading it."""

from railhouse.settings.feeds import FeedSettings
from railhouse.settings.loading import load_settings
from railhouse.settings.schema import Settings

__all__ = ["FeedSettings", "Settings", "load_settings"]
