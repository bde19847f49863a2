"""Centrelines, phone exports, DR-Train's files and chainages as people write them."""

import gzip
import json
from datetime import date, datetime

import h5py
import numpy as np
import pytest
from scipy.io import savemat
from support import zipped

from railhouse.errors import FileRefusedError


def geojson(*ways, **properties):
    features = [
        {"type": "Feature", "properties": properties, "geometry": {"type": "LineString", "coordinates": way}}
        for way in ways
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def test_unordered_ways_are_stitched_straight_through_a_junction(read):
    ways = [[[0.02, 0], [0.03, 0]], [[0.01, 0], [0.02, 0.005]], [[0.02, 0], [0.01, 0]], [[0, 0, 5], [0.01, 0, 5]]]
    result = read(gzip.compress(geojson(*ways, ways[0]).encode()), "track_centrelines", name="maps/north.geojson.gz")
    assert result.column("line_id") == ["north"] * 6 + ["north/2"] * 2
    assert result.column("longitude")[:6] == [0, 0.01, 0.01, 0.02, 0.02, 0.03]
    assert read(geojson(ways[0], ref=7), "track_centrelines").column("line_id") == ["7", "7"]
    with pytest.raises(FileRefusedError, match="WGS 84"):
        read(geojson([[156759, 175134], [156770, 175131]]), "track_centrelines")


@pytest.mark.parametrize("kind", ["Feature", "LineString"])
def test_a_way_of_an_unknown_type_is_not_passed_over(read, kind):
    content = geojson([[0, 0], [0.01, 0]], [[0.01, 0], [0.02, 0]])
    with pytest.raises(FileRefusedError, match=kind.upper()):
        read(content.replace(f'"{kind}"', f'"{kind.upper()}"', 1), "track_centrelines")


def test_a_gtfs_archive_gives_its_shapes_and_its_stops(read):
    archive = zipped(
        {
            "shapes.txt": "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\nS,50,4,2\nS,51,4,1\n",
            "trips.txt": "route_id,trip_id,shape_id\nR,T,S\n",
            "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\n1,Mill,50.5,4\n",
        }
    )
    assert read(archive, "track_centrelines").column("point_number") == [2, 1]
    assert read(archive, "track_places").column("name") == ["Mill"]


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), ("\t", ",")])
def test_a_phyphox_zip_serves_both_feeds_across_a_pause(read, separator, mark):
    def table(*lines):
        return "\n".join(lines).replace(",", separator).replace(".", mark) + "\n"

    files = {
        "Accelerometer.csv": table(
            '"Time (s)","Acceleration x (m/s^2)","Acceleration y (m/s^2)","Acceleration z (m/s^2)"',
            "5.0E-1,1.0E-1,9.8E0,2.5E-1",
            "1.25E1,1.0E-1,9.9E0,5.0E-1",
        ),
        "Location.csv": table('"Time (s)","Latitude (°)","Longitude (°)","Velocity (m/s)"', "1.0E0,5.05E1,4.5E0,NaN"),
        "meta/time.csv": table(
            '"event","experiment time","system time"',
            '"START",0.0E0,1.7E9',
            '"PAUSE",1.0E1,1.70000001E9',
            '"START",1.0E1,1.7000001E9',
        ),
    }
    samples = read(zipped(files), "accelerations", name="Ride 1.zip", timezone="Asia/Tokyo", units={"z_mps2": "g"})
    assert samples.column("recorded_at") == [
        datetime(2023, 11, 14, 22, 13, 20, 500_000),
        datetime(2023, 11, 14, 22, 15, 2, 500_000),
    ]
    assert (samples.column("z_mps2"), samples.column("y_mps2")) == ([9.8, 9.9], [0.25, 0.5])
    (fix,) = read(zipped(files), "vehicle_positions", name="Ride 1.zip").rows
    assert (fix["pass_id"], fix["latitude"], fix["speed_mps"]) == (samples.rows[0]["pass_id"], 50.5, None)
    with pytest.raises(FileRefusedError, match="whole zip"):
        read(files["Location.csv"], "vehicle_positions")


@pytest.mark.parametrize("version", ["old", "7.3"])
def test_dr_trains_files_in_either_form(read, tmp_path, version):
    def mat(**variables):
        path = tmp_path / "file.mat"
        if version == "old":
            savemat(path, variables)
        else:
            with h5py.File(path, "w", userblock_size=512) as file:
                file.update({name: np.atleast_2d(values).T for name, values in variables.items()})
            with path.open("r+b") as file:
                file.write(b"MATLAB 7.3 MAT-file")
        return path.read_bytes()

    gps = mat(save_var_gps=np.array([[-80.0, 40.4, 301, 36, 735842.5], [-80.1, 40.5, 301, 72, 735842.75]]))
    fixes = read(gps, "vehicle_positions", name="LRV4306/gps_data/7_20140831_1_2_5_1.mat")
    assert list(fixes.rows[0].values()) == [
        "LRV4306_20140831_1_2_5_1",
        datetime(2014, 8, 31, 12),
        40.4,
        -80,
        "LRV4306",
        10,
    ]
    name = "LRV4306/accelerometer_data/8_20140831_1_2_5_1_6.mat"
    with pytest.raises(FileRefusedError, match="channel 6 is not in"):
        read(mat(save_var=np.arange(3.0)), "accelerations", name=name)
    samples = read(
        mat(save_var=np.arange(3.0)), "accelerations", name=name, channels={"LRV4306/6": "rear y"}, sample_hz=2
    )
    assert list(samples.rows[2].values()) == [
        fixes.rows[0]["pass_id"],
        datetime(1970, 1, 1, 0, 0, 1),
        None,
        None,
        2,
        "rear",
    ]
    with pytest.raises(FileRefusedError, match="inbox/vehicle_positions"):
        read(gps, "accelerations", name=name)


def test_works_by_chainage_or_by_place_on_their_local_day(read):
    lines = [
        "line_id,from_m,to_m,work_type,worked_on,direction,location",
        'A,K1+050,"1,200.5",t,2024-03-01T20:00Z,Both,',
    ]
    result = read(
        "\n".join([*lines, ",,,t,2024-03-01,UP,Mill", "A,,5,t,2024-03-01,,"]), "track_works", timezone="Asia/Tokyo"
    )
    assert [list(row.values())[1:6] for row in result.rows] == [
        [1050, 1200.5, "t", date(2024, 3, 2), None],
        [None, None, "t", date(2024, 3, 1), "up"],
    ]
    assert result.rejected == [(4, "from_m")]
    assert read("location,work_type,worked_on\nMill,t,2024-03-01\n,t,2024-03-01", "track_works").rejected == [
        (3, "location")
    ]
