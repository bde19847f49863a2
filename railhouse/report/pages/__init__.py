"""
One module for each page, and for a chart that is long enough to need its own. Every query is bounded,
so a page's weight does not grow with the warehouse.
"""

from railhouse.report.pages import driving, fleet, marketing, models, overview, safety, track

PAGES = [module.PAGE for module in (overview, marketing, fleet, track, safety, driving, models)]
