"""Groups of any number and size: split finely, then merge wherever no valley of low density lies between two."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.distance import cdist

from railhouse.learning.task import Array

# The least spread of any trait, and the least width over which a density is smoothed. They pass over the valleys that
# whole notches leave, as between drivers who start in 7 and those who start in 8.
FLOOR, SMOOTHING = 0.3, 0.27
# Two groups are one if the density between them stays above this share of the lower peak.
SHALLOW = 0.38
SMALLEST_GROUP, ROWS_A_PIECE, NEIGHBOURS = 4, 15, 5


def pieces_of(points: Array, most: int, seed: int) -> Array:
    from sklearn.cluster import KMeans

    count = min(int(np.clip(len(points) // ROWS_A_PIECE, 2, most)), len(np.unique(points.sum(axis=1).round(6))))
    return np.asarray(KMeans(count, n_init=1, max_iter=20, random_state=seed).fit_predict(points))


def merged(points: Array, pieces: Array) -> list[Array]:
    """Each group's rows."""
    groups = {int(piece): np.flatnonzero(pieces == piece) for piece in np.unique(pieces)}
    centres = {name: points[rows].mean(axis=0) for name, rows in groups.items()}
    known: dict[tuple[int, int], float] = {}
    while len(groups) > 1:
        names, places = list(groups), list(centres.values())
        nearest = np.argsort(cdist(places, places), axis=1)[:, : NEIGHBOURS + 1]
        pairs = {
            (names[min(one, at)], names[max(one, at)]) for one, row in enumerate(nearest) for at in row if at != one
        }
        known |= {pair: valley(points[groups[pair[0]]], points[groups[pair[1]]]) for pair in pairs - set(known)}
        first, second = max(sorted(pairs), key=known.__getitem__)
        if known[first, second] < SHALLOW:
            break
        groups[name := max(names) + 1] = np.concatenate([groups.pop(first), groups.pop(second)])
        centres = {each: centres[each] if each != name else points[groups[name]].mean(axis=0) for each in groups}
    return list(groups.values())


def split(points: Array, rows: Array, seed: int) -> list[Array]:
    """Those rows, parted again at any valley. Merging passes over one where a piece lay across it."""
    own, best, best_depth = points[rows], None, SHALLOW
    pieces = pieces_of(own, 10, seed) if len(rows) >= 2 * ROWS_A_PIECE else np.zeros(0)
    for piece in np.unique(pieces):
        is_apart = _settled(own, pieces == piece)
        if _is_sizeable(is_apart) and (depth := valley(own[~is_apart], own[is_apart])) < best_depth:
            best, best_depth = is_apart, depth
    return [rows] if best is None else split(points, rows[best], seed) + split(points, rows[~best], seed)


def valley(first: Array, second: Array) -> float:
    """The lowest density between two groups over the lower of their peaks, along the line that parts them best."""
    if min(len(first), len(second)) < SMALLEST_GROUP:
        return 0
    # Each half is projected on the line that the other half gives, or any two small groups would look apart.
    lines = [_line(first[half::2], second[half::2]) for half in (1, 0)]
    middle = (first.mean(axis=0) + second.mean(axis=0)) / 2
    low, high = (np.concatenate([(own[at::2] - middle) @ lines[at] for at in (0, 1)]) for own in (first, second))
    width = np.hypot(SMOOTHING, min(low.std(), high.std()) * min(len(low), len(high)) ** -0.2)
    start, end = np.median(low), np.median(high)
    if end - start < width:
        return float(2 - (end - start) / width)
    edges = np.linspace(start - 4 * width, end + 4 * width, 100)
    counts = np.histogram(np.concatenate([low, high]), edges)[0].astype(np.float64)
    density = gaussian_filter1d(counts, width / (edges[1] - edges[0]), mode="constant")
    between = density[np.searchsorted(edges, start) - 1 : np.searchsorted(edges, end)]
    peaks = np.minimum(np.maximum.accumulate(between), np.maximum.accumulate(between[::-1])[::-1])
    # Of pairs with no valley, the nearer merges first.
    return float((between / (peaks + 1e-12)).min() - 0.01 * (end - start) / width)


def _settled(points: Array, is_apart: Array) -> Array:
    """The border moved a few times to where it is equally far, in spreads, from either side."""
    for _ in range(4):
        if _is_sizeable(is_apart):
            along = points @ _line(points[~is_apart], points[is_apart])
            sides = along[~is_apart], along[is_apart]
            trust = [1 / (side.std() + SMOOTHING) for side in sides]
            is_apart = along > np.average([side.mean() for side in sides], weights=trust)
    return is_apart


def _is_sizeable(is_apart: Array) -> bool:
    return bool(2 * SMALLEST_GROUP <= is_apart.sum() <= len(is_apart) - 2 * SMALLEST_GROUP)


def _line(first: Array, second: Array) -> Array:
    """Fisher's discriminant."""
    centres = first.mean(axis=0), second.mean(axis=0)
    left = first - centres[0], second - centres[1]
    scatter = sum(own.T @ own / len(own) for own in left) / 2 + FLOOR**2 * np.eye(first.shape[1])
    line = np.linalg.solve(scatter, centres[1] - centres[0])
    return np.asarray(line / (np.linalg.norm(line) + 1e-12))
