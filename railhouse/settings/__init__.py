"""What `railhouse.yml` may say, and reading it."""

from railhouse.settings.loading import load_settings
from railhouse.settings.schema import FeedSettings, Settings

__all__ = ["FeedSettings", "Settings", "load_settings"]
