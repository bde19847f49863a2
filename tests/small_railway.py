"""A few files of every feed."""

from railhouse.simulation.card_exports import card_files
from railhouse.simulation.exports import save, write_passenger_exports
from railhouse.simulation.recorder_exports import SECTIONS, Timetable
from railhouse.simulation.response_exports import response_files
from railhouse.simulation.track_exports import Railway


def write_small_railway(home, seed, days):
    write_passenger_exports(home, 0.01, seed)
    railway = Railway(seed, 1000, days=days, days_a_pass=7, hz=25)
    save(home / "inbox", [*card_files(seed, 2, days), *railway.files()])
    ((surveyed_on, rails),) = railway.surveyed.items()
    save(home / "inbox", response_files(seed, surveyed_on, rails, 150))
    save(home / "inbox", Timetable(seed, 8, tuple(SECTIONS), labelled_share=0.5).files())
