"""The railway's geography: five lines that meet in one hub. Every place is fictional."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

TIMEZONE = "Europe/Berlin"
HUB = 0
HUB_LATITUDE, HUB_LONGITUDE = 50.5, 12.0
KM_PER_DEGREE = 111.2
# Track is longer than the straight line between its ends.
DETOUR = 1.12

# For each line's compass bearing: city, km from the hub, thousands of inhabitants.
LINES = {
    10: [("Aldmoor", 28, 180), ("Brenwick", 140, 420), ("Carrowdale", 330, 900), ("Dünhaven", 620, 1300)],
    80: [("Eskerby", 42, 150), ("Fallowmere", 210, 600), ("Grünstrand", 560, 700), ("Highkarst", 1080, 1900)],
    150: [("Isenfell", 95, 260), ("Juniper Bay", 260, 500), ("Kestrelgate", 480, 1100), ("Lúmera", 940, 800)],
    235: [("Marlstow", 35, 220), ("Norcastel", 180, 380), ("Orléac", 520, 1500), ("Port Quill", 1150, 1600)],
    295: [("Ravensmouth", 70, 300), ("Saltmarch", 110, 240), ("Thornevale", 300, 650), ("Upper Vey", 590, 950)],
}
_PLACES = [(0, "Midhollow", 0, 3200), *((b, *city) for b, cities in LINES.items() for city in cities)]

BEARINGS, CITIES, KM_FROM_HUB, POPULATION = (np.array(column) for column in zip(*_PLACES, strict=True))
IS_DIRECT = (BEARINGS[:, None] == BEARINGS) | (KM_FROM_HUB[:, None] == 0) | (KM_FROM_HUB == 0)
RAIL_KM = np.where(IS_DIRECT, abs(KM_FROM_HUB[:, None] - KM_FROM_HUB), KM_FROM_HUB[:, None] + KM_FROM_HUB)

# Each city has a central station, and the large ones have a second.
HAS_PARKWAY = POPULATION >= 1000
STATION_IDS = np.array([f"{10 * (city + 1) + second:04d}" for city in range(len(CITIES)) for second in (0, 1)])


def pick_stations(rng: np.random.Generator, cities: NDArray[np.int64]) -> NDArray[np.int64]:
    """Choose a station in each city, as a position in STATION_IDS."""
    is_parkway = HAS_PARKWAY[cities] & (rng.random(len(cities)) < 0.3)
    return np.asarray(2 * cities + is_parkway)


def stations() -> pa.Table:
    city = np.repeat(np.arange(len(CITIES)), 2)
    is_parkway = np.tile([False, True], len(CITIES))
    degrees = (KM_FROM_HUB[city] / DETOUR + 6 * is_parkway) / KM_PER_DEGREE
    bearing = np.radians(BEARINGS[city])
    latitude = HUB_LATITUDE + degrees * np.cos(bearing)
    longitude = HUB_LONGITUDE + degrees * np.sin(bearing) / np.cos(np.radians((latitude + HUB_LATITUDE) / 2))
    every_station = pa.table(
        {
            "station_id": STATION_IDS,
            "name": np.char.add(CITIES[city], np.where(is_parkway, " Parkway", " Central")),
            "city": CITIES[city],
            "latitude": latitude.round(5),
            "longitude": longitude.round(5),
        }
    )
    return every_station.filter(~is_parkway | HAS_PARKWAY[city])


def city_distances() -> pa.Table:
    origin, destination = np.triu_indices(len(CITIES), k=1)
    return pa.table(
        {
            "origin_city": CITIES[origin],
            "destination_city": CITIES[destination],
            "distance_km": RAIL_KM[origin, destination],
        }
    )


def vehicle_id(number: int) -> str:
    return f"EMU-{201 + number}"
