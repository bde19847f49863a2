"""The running safety domain's feed. It also reads `track_geometry`."""

from dataclasses import replace
from functools import partial

from railhouse.landing.declarations import Column, Feed, Kind
from railhouse.landing.feeds.track import CHAINAGE, LINE

_ratio = partial(Column, kind=Kind.NUMBER, bounds=(-90, 90))
# Beyond these, the file has per cent.
_unloading = partial(Column, kind=Kind.NUMBER, bounds=(-10, 2))
_force = partial(Column, kind=Kind.NUMBER, unit="kN", bounds=(-3e3, 3e3))

VEHICLE_RESPONSES = Feed(
    "vehicle_responses",
    "safety",
    "One row for each sample of a run, with any number of `acc_*` channels in m/s2. Measures are empty where they "
    "were not measured.",
    (
        Column("run_id", Kind.ID, "One vehicle's passage in one direction.", is_required=True),
        replace(LINE, description="The line, as its geometry surveys name it."),
        replace(CHAINAGE, description="Where the wheelset was, by the surveys' chainage."),
        Column("run_on", Kind.DATE, "The day of the run, which chooses the survey."),
        Column("vehicle_id", Kind.ID, "The same ids as the equipment logs' trains."),
        Column("direction", Kind.CHOICE, "By default, the order of the rows tells.", choices={"up": (), "down": ()}),
        Column("speed_mps", Kind.NUMBER, "Its sign is ignored.", unit="m/s", bounds=(-200, 200)),
        _ratio("yq_left", description="Lateral over vertical force at the left wheel, signed."),
        _ratio("yq_right", description="The same at the right wheel."),
        _unloading("unloading_left", description="The share of its static load that the left wheel has lost."),
        _unloading("unloading_right", description="The same for the right wheel."),
        _force("lateral_force_kn", description="The wheelset's net force on the track, signed."),
        _force("y_left_kn", description="The left wheel's lateral force, positive towards its own rail."),
        _force("y_right_kn", description="The same for the right wheel."),
        _force("q_left_kn", description="The left wheel's whole vertical load. Forces fill in empty measures."),
        _force("q_right_kn", description="The same for the right wheel."),
        _force("static_load_kn", description="A wheel's load at rest. By default, the run's mean.", bounds=(1, 500)),
    ),
    has_signals=True,
    channel_prefix="acc",
    channel_unit="m/s2",
    is_dense=True,
)

FEEDS = (VEHICLE_RESPONSES,)
