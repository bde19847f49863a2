"""Each page, and its longest charts. Every query is bounded, so a page does not grow with the warehouse."""

from railhouse.report.pages import driving, fleet, marketing, models, overview, safety, track

PAGES = [module.PAGE for module in (overview, marketing, fleet, track, safety, driving, models)]
