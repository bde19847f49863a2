"""Every feed, declared once. Templates, validation, dbt sources and the reference page follow from here."""

from railhouse.landing.feeds import driving, equipment, passengers, safety, track

FEEDS = {feed.name: feed for domain in (passengers, equipment, track, safety, driving) for feed in domain.FEEDS}
DOMAINS = tuple(dict.fromkeys(feed.domain for feed in FEEDS.values()))
