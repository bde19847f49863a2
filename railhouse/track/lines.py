"""Lines in space, and where a point lies along one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from railhouse.learning.task import Array

EQUATOR_M, ECCENTRICITY_SQUARED = 6_378_137.0, 6.69437999014e-3
LONGEST_PIECE_M = 10


def in_space(latitude: Array, longitude: Array) -> Array:
    """Metres from the Earth's centre, on WGS 84. No map projection is true along a line of 1,000 km."""
    north, east = np.radians(latitude), np.radians(longitude)
    radius = EQUATOR_M / np.sqrt(1 - ECCENTRICITY_SQUARED * np.sin(north) ** 2)
    axes = [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), (1 - ECCENTRICITY_SQUARED) * np.sin(north)]
    return np.asarray(radius[:, None] * np.column_stack(axes))


def degrees_of(points: Array) -> tuple[Array, Array]:
    x, y, z = points.T
    return np.degrees(np.arctan2(z, (1 - ECCENTRICITY_SQUARED) * np.hypot(x, y))), np.degrees(np.arctan2(y, x))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


class Projection(NamedTuple):
    chainage: Array
    distance: Array
    # The level unit vector to the line's left, and how far that way the point is.
    left: Array
    offset: Array


@dataclass(frozen=True)
class Line:
    """Its chainage rises along its points."""

    line_id: str
    points: Array
    chainage: Array

    @classmethod
    def through(cls, line_id: str, latitude: Array, longitude: Array, given: Array) -> "Line | None":
        """`given` is NaN where the file has no chainage. None for a line with no length."""
        points, known = in_space(latitude, longitude), given[~np.isnan(given)]
        rising = np.mean(np.diff(known) >= 0) if len(known) > 1 else 1
        is_shuffled = 0.25 < rising < 0.75 and len(known) == len(given)
        order = (
            np.argsort(given, kind="stable") if is_shuffled else np.arange(len(given))[:: 1 if rising >= 0.5 else -1]
        )
        points, given = points[order], given[order]
        measured = np.append(0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum())
        at = np.flatnonzero(~np.isnan(given))
        errors = (given - measured)[at]
        if len(at) > 4:
            # A mistyped chainage disagrees with the distances to its neighbours.
            around = np.median(sliding_window_view(np.pad(errors, 2, mode="reflect"), 5), axis=1)
            is_sound = np.abs(errors - around) < 20 + 0.1 * np.gradient(measured[at])
            at, errors = at[is_sound], errors[is_sound]
        chainage = measured + (np.interp(measured, measured[at], errors) if len(at) else 0)
        # Where posts count a stretch twice, chainage slows until it has caught up.
        chainage = np.maximum.accumulate(chainage - measured / 4) + measured / 4
        is_new = (np.diff(measured, prepend=-1) > 0) & (np.diff(chainage, prepend=-np.inf) > 0)
        return cls(line_id, points[is_new], chainage[is_new]) if is_new.sum() > 1 else None

    def at(self, chainage: Array) -> Array:
        return np.column_stack([np.interp(chainage, self.chainage, axis) for axis in self.points.T])

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        return self.points.min(axis=0), self.points.max(axis=0)

    @cached_property
    def _pieces(self) -> tuple[Any, Array, Array]:
        from scipy.spatial import KDTree

        chainage = np.union1d(self.chainage, np.arange(self.chainage[0], self.chainage[-1], LONGEST_PIECE_M))
        points = self.at(chainage)
        return KDTree((points[1:] + points[:-1]) / 2), points, chainage

    def project(self, points: Array) -> Projection:
        """A point beyond an end has the chainage that the line would have there."""
        tree, corners, chainage = self._pieces
        pieces = tree.query(points, k=[1, 2, 3][: tree.n])[1]
        along, away = corners[pieces + 1] - corners[pieces], points[:, None] - corners[pieces]
        share = (along * away).sum(axis=2) / np.maximum((along**2).sum(axis=2), 1e-12)
        distance = np.linalg.norm(away - share.clip(0, 1)[..., None] * along, axis=2)
        best = np.arange(len(points)), distance.argmin(axis=1)
        piece, left = pieces[best], unit(np.cross(points, along[best]))
        share = share[best].clip(np.where(piece == 0, -np.inf, 0), np.where(piece == tree.n - 1, np.inf, 1))
        placed = chainage[piece] + share * (chainage[piece + 1] - chainage[piece])
        return Projection(placed, distance[best], left, (away[best] * left).sum(axis=1))
