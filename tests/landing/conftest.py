from types import SimpleNamespace

import pytest

from railhouse.landing.conversion import convert
from railhouse.landing.feeds import FEEDS
from railhouse.settings import Settings


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Convert some content as one file of a feed. Keywords are that feed's settings."""
    path = tmp_path_factory.mktemp("files") / "file"

    def read(content, feed="tickets", timezone="UTC", name="file", **feed_settings):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = SimpleNamespace()

        def collect(schema, batches):
            batches = list(batches)
            result.rows = [row for rows, _ in batches for row in rows.to_pylist()]
            result.rejections = [row for _, rejections in batches for row in rejections.to_pylist()]

        settings = Settings.model_validate({"timezone": timezone, "feeds": {feed: feed_settings}})
        result.findings = convert(path, name, FEEDS[feed], settings, collect)
        result.column = lambda name: [row[name] for row in result.rows]
        result.rejected = [(row["line_number"], row["column_name"]) for row in result.rejections]
        return result

    return read
