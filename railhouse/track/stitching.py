"""Joining ways, as map data has them, into lines that a train could run along."""

import numpy as np
from scipy.spatial import KDTree

from railhouse.learning.task import Array
from railhouse.track.lines import in_space, unit

TOUCHING_M, WIDEST_GAP_M = 1, 50
# Cosines. At a junction or over a gap, a line goes on only nearly straight.
STRAIGHT, NOT_REVERSING = 0.8, -0.5


def stitch(ways: list[Array]) -> list[Array]:
    """Ways of [longitude, latitude] as lines, longest first. A line runs as its first way in the file does."""
    ways = list({min(way.tobytes(), way[::-1].tobytes()): way for way in ways}.values())
    spaces = [in_space(way[:, 1], way[:, 0]) for way in ways]
    # A way's start is end number 2 n, and its finish 2 n + 1.
    ends = np.array([points[at] for points in spaces for at in (0, -1)])
    outward = np.array([_outward(points[::step]) for points in spaces for step in (1, -1)])
    tree = KDTree(ends)
    crowd = tree.query_ball_point(ends, TOUCHING_M, return_length=True)

    joins = []
    for one, other in tree.query_pairs(WIDEST_GAP_M):
        gap, straightness = ends[other] - ends[one], -outward[one] @ outward[other]
        if one // 2 == other // 2:
            continue
        if (length := np.linalg.norm(gap)) <= TOUCHING_M:
            if straightness > (NOT_REVERSING if crowd[one] == 2 else STRAIGHT):
                joins.append((0.0, -straightness, one, other))
        elif (
            crowd[one] == crowd[other] == 1
            and straightness > STRAIGHT
            and (length < 5 or unit(gap) @ outward[one] > STRAIGHT)
        ):
            joins.append((float(length), -straightness, one, other))
    partner: dict[int, int] = {}
    for *_, one, other in sorted(joins):
        if one not in partner and other not in partner:
            partner |= {one: other, other: one}

    lines, used = [], set[int]()

    def beyond(end: int) -> list[Array]:
        following = []
        while end in partner and partner[end] // 2 not in used:
            way, is_reversed = divmod(partner[end], 2)
            used.add(way)
            following.append(ways[way][:: -1 if is_reversed else 1])
            end = partner[end] ^ 1
        return following

    for number, way in enumerate(ways):
        if number not in used:
            used.add(number)
            after, before = beyond(2 * number + 1), beyond(2 * number)
            lines.append(np.vstack([*(each[::-1] for each in reversed(before)), way, *after]))
    return sorted(
        lines, key=lambda line: -np.linalg.norm(np.diff(in_space(line[:, 1], line[:, 0]), axis=0), axis=1).sum()
    )


def _outward(points: Array) -> Array:
    """The direction in which the way runs out at its first point, taken over its last 20 m."""
    distances = np.linalg.norm(points - points[0], axis=1)
    return unit(points[0] - points[np.argmax(distances >= min(20, distances.max()))])
