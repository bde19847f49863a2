"""A bogie under half a coach, with creep, flanges and wheel lift: its accelerations and its leading wheels' forces."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline

from railhouse.simulation.permanent_way import STEP_M
from railhouse.simulation.population import Floats
from railhouse.simulation.rides import GRAVITY

# A high-speed coach, in SI units. Springs and dampers are totals for an axle or a bogie.
BODY, BOGIE, WHEELSET = 20_000, 2_280, 1_650
BOGIE_YAW, BOGIE_ROLL, BOGIE_PITCH, WHEELSET_YAW = 3_000, 2_650, 1_700, 1_200
HALF_BASE, HALF_GAUGE, HALF_SPRINGS, RADIUS = 1.25, 0.7465, 1.0, 0.4575
ALONG, ACROSS, UPRIGHT, UPRIGHT_DAMPER = 14.5e6, 7.5e6, 2.4e6, 20e3
BODY_ACROSS, BODY_ACROSS_DAMPER, BODY_UPRIGHT, BODY_UPRIGHT_DAMPER, YAW_DAMPER = 0.208e6, 20e3, 0.7e6, 40e3, 100e3
CREEP, FRICTION, CONICITY = 5e6, 0.3, 0.15
FLANGE_GAP_M, FLANGE = 0.007, 15e6
STATIC_LOAD = GRAVITY * (BODY + BOGIE + 2 * WHEELSET) / 4
SUBSTEPS = 4
_SIDES = np.array([[1.0], [-1.0]])


@dataclass(frozen=True)
class Rails:
    """In metres, every STEP_M. Positive is up, or to the left."""

    level: Floats
    alignment: Floats
    cross_level: Floats
    gauge: Floats
    curvature: Floats
    cant: Floats


def ride(rails: Rails, speeds: Floats, stiffness: Floats) -> dict[str, Floats]:
    """Each column as [runs, samples], for speeds of that shape from 18 m/s up, and each run's springs."""
    runs, samples = speeds.shape
    # For each moment: the shapes, their slopes and their bends, under the leading and the trailing wheelset.
    places = np.arange(samples * SUBSTEPS)[:, None, None] * STEP_M / SUBSTEPS + HALF_BASE * (_SIDES - 1)
    spline = CubicSpline(np.arange(samples) * STEP_M, np.column_stack(list(vars(rails).values())), bc_type="clamped")
    shapes, slopes, bends = (np.moveaxis(spline(places.clip(0), order), -1, 1) for order in range(3))
    state, rates = np.zeros((2, 11, runs))
    state[[0, 1, 4, 7]], state[[8, 10]] = rails.alignment[0], rails.level[0]
    rows = []
    for moment in range(len(places)):
        speed = speeds[:, moment // SUBSTEPS]
        change, readings = _motion(state, rates, shapes[moment], slopes[moment], bends[moment], speed, stiffness)
        if moment % SUBSTEPS == 0:
            rows.append(readings)
        rates += change * (STEP_M / SUBSTEPS / speed)
        state += rates * (STEP_M / SUBSTEPS / speed)
    return {name: np.column_stack([row[name] for row in rows]) for name in rows[0]}


def _motion(
    state: Floats, rates: Floats, shapes: Floats, slopes: Floats, bends: Floats, speed: Floats, stiffness: Floats
) -> tuple[Floats, dict[str, Floats]]:
    level, alignment, cross_level, gauge, curvature, cant = shapes
    shift, yaw, shift_rate, yaw_rate = state[:2], state[2:4], rates[:2], rates[2:4]
    bogie_y, bogie_yaw, roll, body_y, bogie_z, pitch, body_z = state[4:]
    bogie_y_rate, bogie_yaw_rate, roll_rate, body_y_rate, bogie_z_rate, pitch_rate, body_z_rate = rates[4:]
    inward = speed**2 * curvature[0] - GRAVITY * cant[0] / (2 * HALF_GAUGE)

    # What each primary suspension does to the bogie.
    across = ACROSS * stiffness * (shift - bogie_y - HALF_BASE * _SIDES * bogie_yaw)
    steering = ALONG * HALF_SPRINGS**2 * stiffness * (yaw - bogie_yaw + HALF_BASE * _SIDES * curvature)
    upright = UPRIGHT * stiffness * (level - bogie_z - HALF_BASE * _SIDES * pitch) + UPRIGHT_DAMPER * (
        slopes[0] * speed - bogie_z_rate - HALF_BASE * _SIDES * pitch_rate
    )
    twist = HALF_SPRINGS**2 * (
        UPRIGHT * stiffness * (cross_level / (2 * HALF_GAUGE) - roll)
        + UPRIGHT_DAMPER * (slopes[2] * speed / (2 * HALF_GAUGE) - roll_rate)
    )
    body_across = BODY_ACROSS * (bogie_y - body_y) + BODY_ACROSS_DAMPER * (bogie_y_rate - body_y_rate)
    body_upright = BODY_UPRIGHT * (bogie_z - body_z) + BODY_UPRIGHT_DAMPER * (bogie_z_rate - body_z_rate)

    # The wheels, as [left and right, leading and trailing, runs]. One that carries nothing has no grip.
    sides = _SIDES[:, :, None]
    wheel_z = (bends[0] + sides * bends[2] / 2) * speed**2
    tipping = (twist + WHEELSET / 4 * bends[2] * speed**2 + RADIUS * across) / (2 * HALF_GAUGE)
    load = np.maximum(STATIC_LOAD + (upright + WHEELSET * bends[0] * speed**2) / 2 + sides * tipping, 0)
    offset = shift - alignment
    sliding = shift_rate / speed - yaw
    rolling = HALF_GAUGE * (yaw_rate / speed + curvature) + CONICITY * offset / RADIUS
    linear = CREEP * np.cbrt(load / STATIC_LOAD) ** 2
    grip = linear / np.sqrt(1 + (linear * np.hypot(sliding, rolling) / (FRICTION * load + 1)) ** 2)
    flange = FLANGE * np.maximum(sides * offset - FLANGE_GAP_M - gauge / 2, 0)
    lateral = -grip * sliding - sides * (flange + CONICITY * load / 10)

    wheel_y = (lateral[0] + lateral[1] - across) / WHEELSET
    frame_y = (across[0] + across[1] - body_across) / BOGIE
    frame_z = (upright[0] + upright[1] - body_upright) / BOGIE
    frame_yaw = (
        HALF_BASE * (across[0] - across[1]) + steering[0] + steering[1] - YAW_DAMPER * bogie_yaw_rate
    ) / BOGIE_YAW
    frame_roll = (twist[0] + twist[1] - BODY_UPRIGHT * roll - BODY_UPRIGHT_DAMPER * roll_rate) / BOGIE_ROLL
    frame_pitch = HALF_BASE * (upright[0] - upright[1]) / BOGIE_PITCH
    wheel_yaw = (-HALF_GAUGE * (grip[0] + grip[1]) * rolling - steering) / WHEELSET_YAW
    frame = [frame_y - inward, frame_yaw, frame_roll, body_across / BODY - inward, frame_z, frame_pitch]
    return np.array([*(wheel_y - inward), *wheel_yaw, *frame, body_upright / BODY]), {
        "acc_axle_y": wheel_y[0],
        "acc_axle_z_left": wheel_z[0, 0],
        "acc_axle_z_right": wheel_z[1, 0],
        "acc_bogie_y_front": frame_y + HALF_BASE * frame_yaw,
        "acc_bogie_y_rear": frame_y - HALF_BASE * frame_yaw,
        "acc_bogie_z_left": frame_z + HALF_BASE * frame_pitch + HALF_SPRINGS * frame_roll,
        "acc_bogie_z_right": frame_z + HALF_BASE * frame_pitch - HALF_SPRINGS * frame_roll,
        "acc_body_y": body_across / BODY,
        "acc_body_z": body_upright / BODY,
        "y_left_kn": -lateral[0, 0] / 1000,
        "y_right_kn": lateral[1, 0] / 1000,
        "q_left_kn": load[0, 0] / 1000,
        "q_right_kn": load[1, 0] / 1000,
    }
