"""The driving domain's feeds. For GPS it also reads `track_centrelines`."""

from dataclasses import replace

from railhouse.landing.declarations import Column, Feed, Kind
from railhouse.landing.feeds.track import CHAINAGE, LATITUDE, LINE, LONGITUDE

_VEHICLE = Column("vehicle_id", Kind.ID, "The same ids as the equipment logs' trains.", is_required=True)
_SECTION = Column("section_id", Kind.ID, "One stretch of a line in one direction.", is_required=True)

LINE_SECTIONS = Feed(
    "line_sections",
    "driving",
    "One row for each section. A line that has none gets them from where its trains stop.",
    (
        _SECTION,
        replace(LINE, description="The line."),
        replace(CHAINAGE, name="from_m", description="Where trains enter."),
        replace(CHAINAGE, name="to_m", description="Where they leave. It is below from_m for the way down."),
        Column("speed_limit_mps", Kind.NUMBER, "The highest allowed speed.", unit="m/s", bounds=(0, 170)),
        Column("scheduled_seconds", Kind.NUMBER, "The timetable's running time.", unit="s", bounds=(0, 1e6)),
    ),
)

RECORDER_EVENTS = Feed(
    "recorder_events",
    "driving",
    "One row for each event or sample of a train's recorder. An empty notch, aspect, pressure, driver or tonnage "
    "keeps the value before it, unless three hours have passed without a row.",
    (
        _VEHICLE,
        Column("recorded_at", Kind.TIME, "When it was recorded.", is_required=True, is_in_order=True),
        replace(LINE, description="The line.", unless="latitude"),
        replace(CHAINAGE, description="By the odometer.", unless="latitude"),
        Column("speed_mps", Kind.NUMBER, "Its sign is ignored. If empty, it comes from the chainage.", unit="m/s"),
        Column("notch", Kind.NUMBER, "Above 0 is traction, 0 idle, and below 0 brake.", bounds=(-1000, 1000)),
        Column("signal_aspect", Kind.TEXT, "In any words or codes."),
        Column("brake_pipe_kpa", Kind.NUMBER, "A fall of 40 kPa is braking, whatever the notch.", unit="kPa"),
        Column("driver_id", Kind.PERSON, "It becomes a pseudonym.", population="driver", nobody=0),
        Column("tonnage_t", Kind.NUMBER, "The train's mass. 0 is unknown.", unit="t", bounds=(0, 1e5)),
        replace(LATITUDE, description="With a centreline, in place of line and chainage.", is_required=False),
        replace(LONGITUDE, is_required=False),
    ),
    is_dense=True,
)

RUN_LABELS = Feed(
    "run_labels",
    "driving",
    "One row for each run that an expert has put in a mode. Labels score the methods, and choose which serves.",
    (
        _VEHICLE,
        _SECTION,
        Column("recorded_at", Kind.TIME, "Any time within the run.", is_required=True),
        Column("label", Kind.ID, "The mode, in any words.", is_required=True),
    ),
)

FEEDS = (LINE_SECTIONS, RECORDER_EVENTS, RUN_LABELS)
