"""Channels, and values from the names of files."""

import pytest

from railhouse.errors import RailhouseError
from railhouse.landing.signals import key_of


def channel(row, name):
    return row[f"number_{key_of(name)}"]


@pytest.mark.parametrize("header", ["acc_body_y", "Acc Body Y", "accBodyY", "ACC-BODY-Y"])
def test_a_channel_has_one_name_however_it_is_spelt(home, header):
    home.write("inbox/vehicle_responses/a.csv", f"run_id,line_id,chainage_m,{header},accuracy,Driver\nr,L,0,1.5,3,x\n")
    (entry,) = home.land()
    (row,) = home.rows(entry)
    assert channel(row, "acc_body_y") == 1.5
    assert sum(name.startswith("number_") for name in row) == 1


def test_channels_are_mapped_and_converted_and_names_fill_columns(home):
    home.write("inbox/vehicle_responses/north/Run 07_EMU1.csv", "x,A_1,A_2,Car,V_1\n0,1,2,3,4\n")
    home.write("inbox/vehicle_responses/north/other.csv", "x,A_1\n0,1\n")
    home.configure("""
feeds:
  vehicle_responses:
    file_name: "{line_id}/run {run_id}_*"
    columns: {chainage_m: x, acc_*: A_*, acc_body: Car}
    units: {acc_*: g, acc_body: m/s2}
""")
    entries = {entry.status: entry for entry in home.land()}
    (row,) = home.rows(entries["loaded"])
    assert (row["run_id"], row["line_id"]) == ("07", "north")
    assert [channel(row, name) for name in ("acc_1", "acc_2", "acc_body")] == [9.80665, 19.6133, 3]
    assert "name it {line_id}/run {run_id}_*" in entries["refused"].reason


def test_unmapped_channels_and_wrong_patterns_are_named(home):
    home.write("inbox/vehicle_responses/a.csv", "run_id,line_id,chainage_m,A_1\nr,L,0,1\n")
    assert "no acc_* channel" in home.land()[0].notes
    home.configure('feeds: {vehicle_responses: {file_name: "{runid}"}}')
    with pytest.raises(RailhouseError, match="run_id"):
        home.land()
