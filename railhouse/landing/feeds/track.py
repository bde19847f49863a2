"""The track domain's feeds."""

import re
from dataclasses import replace
from functools import partial

from railhouse.landing.declarations import Column, Feed, FileNames, Kind

LINE = Column("line_id", Kind.ID, "The line, as its centreline names it.", is_required=True)
PASS = Column("pass_id", Kind.ID, "One recording of one vehicle, the same in both feeds.", is_required=True)
LATITUDE = Column("latitude", Kind.NUMBER, "Degrees north.", True, bounds=(-90, 90), aliases=("lat", "shape_pt_lat"))
LONGITUDE = Column(
    "longitude",
    Kind.NUMBER,
    "Degrees east.",
    True,
    bounds=(-180, 180),
    aliases=("lon", "lng", "shape_pt_lon"),
)

_metres = partial(Column, kind=Kind.NUMBER, unit="m", bounds=(-2e7, 2e7))
CHAINAGE = _metres("chainage_m", description="By the survey's own odometer.", is_required=True)
_millimetres = partial(Column, kind=Kind.NUMBER, unit="mm", bounds=(-1e4, 1e4))
_acceleration = partial(Column, kind=Kind.NUMBER, unit="m/s2", bounds=(-2e4, 2e4))

TRACK_CENTRELINES = Feed(
    "track_centrelines",
    "track",
    "One row for each point of a line, in order. Also GeoJSON and GTFS shapes. A later file replaces a line whole.",
    (
        replace(LINE, description="The line.", aliases=("shape_id",)),
        LATITUDE,
        LONGITUDE,
        _metres("chainage_m", description="Where it is empty, it is measured along the line."),
        Column("point_number", Kind.NUMBER, "The order, if rows are not in it.", aliases=("shape_pt_sequence",)),
    ),
    formats=("geojson", "dr_train_layout"),
)

TRACK_PLACES = Feed(
    "track_places",
    "track",
    "One row for each named point that the work log mentions, such as a crossover. Also GTFS stops.",
    (
        Column("name", Kind.TEXT, "As the work log has it.", is_required=True, aliases=("stop_name",)),
        replace(LATITUDE, unless="chainage_m", aliases=("lat", "stop_lat")),
        replace(LONGITUDE, unless="chainage_m", aliases=("lon", "lng", "stop_lon")),
        replace(LINE, description="If empty, every line within 100 m.", is_required=False),
        _metres("chainage_m", description="With a line, in place of coordinates."),
    ),
)

VEHICLE_POSITIONS = Feed(
    "vehicle_positions",
    "track",
    "One row for each GPS fix. Also phyphox exports and DR-Train's MAT files.",
    (
        PASS,
        Column("recorded_at", Kind.TIME, "By the receiver's clock.", is_required=True),
        LATITUDE,
        LONGITUDE,
        Column("vehicle_id", Kind.ID, "The same ids as the equipment logs' trains."),
        Column("speed_mps", Kind.NUMBER, "It makes positions better. Below 0 is unknown.", unit="m/s"),
    ),
    formats=("dr_train_fixes", "phyphox_fixes"),
)

ACCELERATIONS = Feed(
    "accelerations",
    "track",
    "One row for each sample, with or without gravity. Also phyphox exports and DR-Train's MAT files.",
    (
        PASS,
        Column("recorded_at", Kind.TIME, "By the sensor's clock, to a fraction of a second.", is_required=True),
        _acceleration("z_mps2", description="Vertical.", is_required=True),
        _acceleration("x_mps2", description="Along the track."),
        _acceleration("y_mps2", description="Across the track."),
        Column("sensor_id", Kind.ID, "Which of the vehicle's sensors."),
    ),
    formats=("dr_train_samples", "phyphox_samples"),
    is_dense=True,
)

TRACK_WORKS = Feed(
    "track_works",
    "track",
    "One row for each piece of work on the track, placed by chainage or by `location`.",
    (
        replace(LINE, unless="location"),
        _metres("from_m", description="One end.", is_required=True, unless="location"),
        _metres("to_m", description="The other end.", is_required=True, unless="location"),
        Column("work_type", Kind.TEXT, "tamping, surfacing or any other.", is_required=True),
        Column("worked_on", Kind.DATE, "The day of the work.", is_required=True),
        Column(
            "direction",
            Kind.CHOICE,
            "Up is with rising chainage. Empty means both.",
            choices={"up": (), "down": ()},
            blanks=("both", "all", "up/down", "up and down"),
        ),
        Column("location", Kind.TEXT, "Text that names one or two of `track_places`."),
    ),
)


def _dated(path: str) -> dict[str, str]:
    match = re.search(r"(?<!\d)((?:19|20)\d\d)[-_.]?(0[1-9]|1[012])[-_.]?([0-3]\d)(?!\d)", path.rpartition("/")[2])
    return {"measured_on": "-".join(match.groups())} if match else {}


TRACK_GEOMETRY = Feed(
    "track_geometry",
    "track",
    "One row for each sample of a geometry survey.",
    (
        LINE,
        CHAINAGE,
        Column("measured_on", Kind.DATE, "The survey's day. Else from a date in the file's name."),
        _millimetres("level_mm", description="Longitudinal level."),
        _millimetres("alignment_mm", description="Alignment."),
        _millimetres("cross_level_mm", description="Cross level."),
        _millimetres("gauge_mm", description="Gauge, or its deviation."),
        Column("curvature_per_km", Kind.NUMBER, "Signed."),
        _millimetres("cant_mm", description="Signed."),
    ),
    file_names=FileNames("with its date", ("measured_on",), _dated),
    is_dense=True,
)

FEEDS = (TRACK_CENTRELINES, TRACK_PLACES, VEHICLE_POSITIONS, ACCELERATIONS, TRACK_WORKS, TRACK_GEOMETRY)
