"""A train's run over the track, as its bogie's accelerometer and its GPS receiver record it."""

from dataclasses import dataclass

import numpy as np
from scipy import signal

from railhouse.simulation import network
from railhouse.simulation.population import Floats

LINE_ID = "L10"
# As shares of the line's length.
TUNNEL, STATION = 0.62, 0.35
GRAVITY = 9.81
FINE_HZ = 400


@dataclass(frozen=True)
class Vehicle:
    vehicle_id: str
    # Its springs against the design's, its sensor's gain, and how far its sensor's clock is ahead of GPS.
    stiffness: float
    gain: float
    lag_seconds: float

    @classmethod
    def drawn(cls, rng: np.random.Generator, number: int) -> "Vehicle":
        stiffness, gain = np.exp(rng.normal(0, [0.12, 0.15]))
        return cls(network.vehicle_id(number), stiffness, gain, rng.normal(0.5, 0.5))

    def bogie_acceleration(self, excitation: Floats, hz: float, is_lateral: bool) -> Floats:
        """A quarter of an ICE 3 coach: half a body on a bogie, on its wheelsets."""
        body, bogie, primary = 23_900, 3_500, np.array([40e3, (9e6 if is_lateral else 4.8e6) * self.stiffness])
        secondary = np.array([40e3, 0.2e6 if is_lateral else 0.7e6])
        carried = np.polyadd([body, 0, 0], secondary)
        below = np.polysub(
            np.polymul(np.polyadd([bogie, 0, 0], primary + secondary), carried), np.polymul(secondary, secondary)
        )
        moved = signal.lfilter(*signal.bilinear(np.polymul(primary, carried), below, hz), excitation - excitation[0])
        return np.asarray(self.gain * np.gradient(np.gradient(moved)) * hz**2)


def _heading(chainage: Floats) -> Floats:
    return np.asarray(np.radians(10) + 0.35 * np.sin(chainage / 700) * (np.sin(chainage / 1900) > -0.3))


def curvature(chainage: Floats) -> Floats:
    """In 1/m, positive to the left."""
    return np.asarray((_heading(chainage - 50) - _heading(chainage + 50)) / 100).clip(-1e-3, 1e-3)


def centreline(chainage: Floats) -> tuple[Floats, Floats]:
    """Metres east and north of the hub. The line leaves on its bearing, in gentle curves."""
    grid = np.arange(-200, chainage.max() + 400, 5.0)
    heading = _heading(grid)
    east, north = (5 * (np.cumsum(part(heading)) - np.cumsum(part(heading))[40]) for part in (np.sin, np.cos))
    return np.interp(chainage, grid, east), np.interp(chainage, grid, north)


def in_degrees(east: Floats, north: Floats) -> dict[str, Floats]:
    latitude = network.HUB_LATITUDE + north / 111_239
    longitude = network.HUB_LONGITUDE + east / (111_542 * np.cos(np.radians(latitude)))
    return {"latitude": latitude.round(7), "longitude": longitude.round(7)}


def drive(rng: np.random.Generator, metres: int, is_up: bool, line_speed: float) -> tuple[Floats, Floats]:
    """Seconds and chainage, ten times a second. Most trains call at the station."""
    along = np.arange(metres + 1.0)
    waves = rng.uniform(500, 2000, (3, 1))
    wanted = (
        line_speed
        * rng.uniform(0.8, 1.1)
        * (1 + 0.05 * np.sin(2 * np.pi * (along / waves + rng.random((3, 1)))).sum(axis=0))
    )
    calls = rng.random() < 0.7
    if calls:
        wanted = np.minimum(wanted, np.sqrt(0.01 + 2 * rng.uniform(0.5, 0.8) * np.abs(along - round(STATION * metres))))
    speed = wanted if is_up else wanted[::-1]
    seconds = np.append(0, np.cumsum(2 / (speed[1:] + speed[:-1]) + 25 * (speed[:-1] < 0.2)))
    ticks = np.arange(0, seconds[-1], 0.1)
    travelled = np.interp(ticks, seconds, along)
    padded = np.pad(travelled, 20, mode="reflect", reflect_type="odd")
    travelled = np.convolve(padded, np.hanning(41) / np.hanning(41).sum(), "valid")
    return ticks, travelled if is_up else metres - travelled


def accelerations(
    rng: np.random.Generator, vehicle: Vehicle, ticks: Floats, chainage: Floats, grid: Floats, shapes: Floats, hz: int
) -> tuple[Floats, dict[str, Floats]]:
    rate = max(hz, FINE_HZ)
    times = np.arange(0, ticks[-1], 1 / rate)
    passing, load = np.interp(times, ticks, chainage), np.exp(rng.normal(0, 0.05))
    level, lateral = (
        vehicle.bogie_acceleration(np.interp(passing, grid, shape), rate, is_lateral) * load
        for shape, is_lateral in zip(shapes, (False, True), strict=True)
    )
    traction = np.interp(times, ticks, np.gradient(np.abs(np.gradient(chainage, 0.1)), 0.1))
    axes = {"z_mps2": level + GRAVITY, "x_mps2": traction + 0.15 * level, "y_mps2": lateral}
    sampled = {
        name: values[: len(times) // (rate // hz) * (rate // hz)].reshape(-1, rate // hz).mean(axis=1)
        for name, values in axes.items()
    }
    times = np.arange(len(sampled["z_mps2"])) / hz
    drift = rng.normal(0, 0.1) * np.sin(times / 90 + rng.random())
    return times, {
        name: (values + drift + rng.normal(0, 0.08, len(times))).round(3) for name, values in sampled.items()
    }


def fixes(rng: np.random.Generator, ticks: Floats, chainage: Floats, metres: int) -> tuple[Floats, dict[str, Floats]]:
    """One a second, except in the tunnel. One receiver in ten is a phone's."""
    times, true = ticks[::10], chainage[::10]
    scatter = rng.uniform(15, 25) if rng.random() < 0.1 else 5
    slow = signal.lfilter([np.sqrt(1 - 0.98**2)], [1, -0.98], rng.normal(size=(2, len(times) + 200)))[:, 200:]
    errors = scatter * (slow + 0.25 * rng.normal(size=slow.shape)) + rng.normal(0, 300, slow.shape) * (
        rng.random(len(times)) < 0.01
    )
    speed = np.abs(np.abs(np.gradient(chainage, 0.1))[::10] + rng.normal(0, scatter / 25, len(times))).round(2)
    has_sky = (true < TUNNEL * metres) | (true > TUNNEL * metres + 300)
    columns = in_degrees(*(np.array(centreline(true)) + errors)) | {"speed_mps": speed}
    return times[has_sky], {name: values[has_sky] for name, values in columns.items()}
