"""From one pass's GPS fixes to stretches of travel along lines, and the reasons for what is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.ndimage import median_filter, uniform_filter1d

from railhouse.learning.task import Array
from railhouse.track.lines import Line, in_space, unit
from railhouse.track.motion import smoothed, spread, turning_points

REACH_M, WORST_SCATTER_M, BEST_SCATTER_M = 200, 50, 2.5
LONGEST_GAP_SECONDS, FASTEST_MPS = 240, 130
FEWEST_FIXES, SHORTEST_M, SIDE_BY_SIDE_M = 5, 50, 7
# The cost of leaving or joining a line, and of changing lines, in seconds of fixes a quarter of a gate further off.
LEAVING, CHANGING = 12, 22


def seconds_of(rows: pa.Table) -> Array:
    return np.asarray(rows["recorded_at_utc"].cast(pa.int64()).to_numpy() / 1e6)


class Fixes(NamedTuple):
    seconds: Array
    points: Array
    speed: Array

    @classmethod
    def of(cls, rows: pa.Table) -> "Fixes":
        """From rows in order of time. Of fixes at one instant, the last counts."""
        seconds, points = seconds_of(rows), in_space(rows["latitude"].to_numpy(), rows["longitude"].to_numpy())
        return cls(seconds, points, rows["speed_mps"].to_numpy()).take(np.diff(seconds, append=np.inf) > 0)

    def take(self, rows: slice | Array) -> "Fixes":
        return Fixes(*(column[rows] for column in self))


@dataclass(frozen=True)
class Stretch:
    started: float
    ended: float
    fixes: int
    # Why it is left out, if it is.
    reason: str | None = None
    line_id: str | None = None
    wild_fixes: int = 0
    scatter_m: float | None = None
    icp_shift_m: float | None = None
    bridged_seconds: int = 0
    # At each whole second from `started`.
    chainage: Array = field(default_factory=lambda: np.zeros(0))


def _dropped(fixes: Fixes, reason: str, line: Line | None = None) -> Stretch:
    return Stretch(fixes.seconds[0], fixes.seconds[-1], len(fixes.seconds), reason, line.line_id if line else None)


def _parts(is_break: Array) -> Iterator[slice]:
    return (slice(*ends) for ends in pairwise([0, *(np.flatnonzero(is_break) + 1), len(is_break) + 1]))


def match(fixes: Fixes, lines: Sequence[Line]) -> list[Stretch]:
    """`fixes` are in order of time. Of lines that fit alike, the first is taken."""
    if not lines:
        return [_dropped(fixes, "there is no centreline")]
    return [
        each
        for part in _parts(np.diff(fixes.seconds) > LONGEST_GAP_SECONDS)
        for each in _on_lines(fixes.take(part), lines)
    ]


def _on_lines(fixes: Fixes, lines: Sequence[Line]) -> Iterator[Stretch]:
    if len(fixes.seconds) < FEWEST_FIXES:
        yield _dropped(fixes, "too few fixes")
        return
    near = [
        line
        for line in lines
        if ((fixes.points > line.bounds[0] - REACH_M) & (fixes.points < line.bounds[1] + REACH_M)).all(axis=1).any()
    ]
    found = [line.project(fixes.points) for line in near]
    distances = np.array([each.distance for each in found]).reshape(len(near), len(fixes.seconds))
    least = distances.min(axis=0, initial=np.inf)
    # Fixes that stray must not pass for a poor receiver, so the nearer ones count most.
    within = least[least < REACH_M]
    apart, jitter = np.quantile(within, 0.4) if len(within) else np.inf, spread(np.diff(within, 2)) / np.sqrt(6)
    scatter = float(np.clip(max(apart / 0.52, 1.5 * jitter), BEST_SCATTER_M, WORST_SCATTER_M))
    # Steady fixes that keep their distance are on a road or another line.
    if apart > (75 if jitter > 2 else 35):
        scatter = max(BEST_SCATTER_M, min(1.5 * jitter, 10))
    is_likely = distances.min(axis=1) < _gate(scatter)
    near = [line for line, likely in zip(near, is_likely, strict=True) if likely]
    # GPS cannot tell two tracks side by side apart, and chance must not choose. The one drawn this way wins.
    is_against = np.reshape([np.gradient(uniform_filter1d(each.chainage, 9)) < 0 for each in found], distances.shape)
    alike = np.where(distances < least + SIDE_BY_SIDE_M, least, distances) / _gate(scatter)
    preferred = alike + 0.01 * is_against + 0.005 * np.linspace(0, 1, len(found))[:, None]
    chosen = _likeliest(preferred[is_likely], float(np.median(np.diff(fixes.seconds))))
    for part in _parts(np.diff(chosen) != 0):
        is_off = chosen[part.start] == len(near)
        yield from (
            [_dropped(fixes.take(part), "off every line")]
            if is_off
            else _along(fixes.take(part), near[chosen[part.start]], scatter)
        )


def _gate(scatter: float) -> float:
    return max(25, 4 * scatter)


def _likeliest(distances: Array, interval: float) -> Array:
    """Viterbi's path through the lines, with a last state for none. Distances are in gates."""
    costs = 4 * min(interval, 3) * np.vstack([distances.clip(0, 1.5), np.ones(distances.shape[1])]).T
    if len(distances) == 1 and (distances < 1).all():
        return np.zeros(len(costs), np.int64)
    switching = np.full((costs.shape[1],) * 2, float(CHANGING))
    switching[-1] = switching[:, -1] = LEAVING
    np.fill_diagonal(switching, 0)
    total, origins = np.zeros(costs.shape[1]), np.empty(costs.shape, np.int64)
    for at, cost in enumerate(costs):
        options = total + switching
        origins[at], total = options.argmin(axis=1), options.min(axis=1) + cost
    path = [int(total.argmin())]
    for origin in origins[:0:-1]:
        path.append(origin[path[-1]])
    return np.array(path[::-1])


def icp(points: Array, line: Line, scatter: float, independent_fixes: float) -> Array:
    """The paper's iterative closest point: the shift and turn that best lay the fixes on the line.

    Along straight track nothing holds it, so it is kept to what a GPS error of that scatter could be.
    """
    centre = points.mean(axis=0)
    up = unit(centre)
    east = unit(np.cross([0, 0, 1], up))
    arms = np.cross(up, points - centre)
    moves = np.stack(
        np.broadcast_arrays(east, np.cross(up, east), arms / (np.linalg.norm(arms, axis=1).max() + 1)), axis=1
    )
    amounts = np.zeros(3)
    for _ in range(35):
        found = line.project(points + amounts @ moves)
        weights = (
            (found.distance < _gate(scatter))
            / (1 + (found.offset / (2 * scatter)) ** 2)
            * independent_fixes
            / len(points)
        )
        effects = np.einsum("fmx,fx->fm", moves, found.left)
        step = np.linalg.solve(
            effects.T * weights @ effects + np.eye(3), -(effects.T * weights @ found.offset + amounts)
        )
        amounts += step
        if np.abs(step).max() < 0.02:
            break
    return np.asarray(points + amounts @ moves)


def _along(fixes: Fixes, line: Line, scatter: float) -> Iterator[Stretch]:
    if len(fixes.seconds) < FEWEST_FIXES:
        yield _dropped(fixes, "too few fixes", line)
        return
    moved = icp(fixes.points, line, scatter, 1 + np.ptp(fixes.seconds) / 60)
    found, shift = line.project(moved), float(np.linalg.norm((moved - fixes.points).mean(axis=0)))
    is_good = found.distance < _gate(scatter)
    if is_good.sum() >= FEWEST_FIXES:
        own = found.chainage[is_good]
        usual_step = median_filter(np.abs(np.gradient(own)), 11, mode="mirror")
        is_good[is_good] = np.abs(own - median_filter(own, 7, mode="nearest")) < 4 * scatter + 2 * usual_step
    if is_good.sum() < FEWEST_FIXES:
        yield _dropped(fixes, "the fixes are wild", line)
        return
    good, chainage = fixes.take(is_good), found.chainage[is_good]
    steps, intervals = np.abs(np.diff(chainage)), np.diff(good.seconds)
    usual_speed = median_filter(steps / intervals, 11, mode="mirror")
    is_jump = steps > 30 + 6 * scatter + intervals * np.minimum(1.5 * usual_speed + intervals, FASTEST_MPS)
    for part in _parts(is_jump):
        if part.stop - part.start < FEWEST_FIXES:
            yield _dropped(good.take(part), "the fixes jump along the line", line)
            continue
        for leg in _legs(good.take(part), chainage[part], line, scatter):
            wild = int(np.count_nonzero(~is_good & (fixes.seconds >= leg.started) & (fixes.seconds < leg.ended)))
            yield replace(
                leg, line_id=line.line_id, wild_fixes=wild, fixes=leg.fixes + wild, scatter_m=scatter, icp_shift_m=shift
            )


def _legs(fixes: Fixes, chainage: Array, line: Line, scatter: float) -> Iterator[Stretch]:
    seconds, placed = smoothed(fixes.seconds, chainage, fixes.speed, scatter)
    speed, intervals = np.abs(np.gradient(placed)), np.diff(fixes.seconds)
    is_bridged, is_lost = np.zeros((2, len(seconds)), bool)
    for at in np.flatnonzero(intervals > max(10, 3 * np.median(intervals))):
        first, last = np.searchsorted(seconds, fixes.seconds[at : at + 2])
        ends, mean = (
            speed[[max(first - 3, 0), min(last + 3, len(speed) - 1)]],
            abs(placed[last] - placed[first]) / (last - first),
        )
        # If the train kept its speed through a tunnel, its way is known. If it stopped somewhere inside, it is not.
        is_steady = 0.75 * ends.min() - 1 < mean < 1.25 * ends.max() + 1
        (is_bridged if is_steady else is_lost)[first:last] = True
    is_break = np.diff(is_lost)
    is_break[[turn - 1 for turn in turning_points(placed, max(SHORTEST_M, 4 * scatter)) if turn]] = True
    for part in _parts(is_break):
        span = seconds[part.start], seconds[part.stop - 1]
        count = int(np.diff(np.searchsorted(fixes.seconds, [span[0], span[1] + 1]))[0])
        if is_lost[part.start]:
            yield Stretch(*span, count, "no fixes, and its speed changed meanwhile")
        elif abs(placed[part.stop - 1] - placed[part.start]) < max(SHORTEST_M, 3 * scatter):
            yield Stretch(*span, count, "it hardly moved")
        else:
            yield Stretch(*span, count, bridged_seconds=int(is_bridged[part].sum()), chainage=placed[part])
