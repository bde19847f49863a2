import os

from railhouse.landing import inbox
from railhouse.landing.feeds import FEEDS


def test_links_are_followed_once_and_files_that_go_meanwhile_are_passed_over(home, monkeypatch):
    folder = home.write("inbox/stations/here.csv", "station_id").parent
    (folder / "linked").symlink_to(home.write("elsewhere/there.csv", "station_id").parent)
    for name, target in {"round": ".", "dangling.csv": "nothing", "itself.csv": "itself.csv"}.items():
        (folder / name).symlink_to(target)
    going, scandir = home.write("inbox/stations/going.csv", "station_id"), os.scandir

    def listed_before_it_goes(path):
        entries = list(scandir(path))
        going.unlink(missing_ok=True)
        return entries

    monkeypatch.setattr(os, "scandir", listed_before_it_goes)
    assert {file.name for file in inbox.files_of(home.workspace, FEEDS["stations"])} == {"here.csv", "linked/there.csv"}


def test_a_volumes_unreadable_folder_is_no_part_of_landing(home, monkeypatch):
    kept, scandir = home.write("landing/ledger.sqlite", ""), os.scandir
    home.write("landing/lost+found/file", "")

    def as_an_ordinary_user(path):
        if str(path).endswith("lost+found"):
            raise PermissionError(path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", as_an_ordinary_user)
    assert inbox.stamps_in(kept.parent) == [(str(kept), inbox.stamp_of(kept))]
