"""Ways to part rows into a given number of clusters. Each comes down to dense layers, whose largest output wins."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from railhouse.driving.sizes import Sizes
from railhouse.learning.task import Array

# Each of the paper's networks is an extractor and a head.
NETWORKS = {
    "aaec": ("adversarial", "class_outputs"),
    "dec": ("stacked", "divergence"),
    "aaekc": ("adversarial", "divergence"),
    "saecc": ("stacked", "categorical_gan"),
    "aaecc": ("adversarial", "categorical_gan"),
}
MOST_SPECTRAL_ROWS = 2000


class Layer(NamedTuple):
    weight: Array
    bias: Array
    # Of negative outputs.
    slope: Array = np.array(1.0)


def clusters(layers: Sequence[Layer], rows: Array) -> Array:
    for weight, bias, slope in layers:
        rows = rows @ weight + bias
        rows = np.maximum(rows, slope * rows)
    return np.asarray(rows.argmax(axis=1))


def k_means(rows: Array, count: int, seed: int) -> list[Layer]:
    from sklearn.cluster import KMeans

    centres = KMeans(count, n_init=5, random_state=seed).fit(rows).cluster_centers_
    return [Layer(2 * centres.T, -(centres**2).sum(axis=1))]


def spectral_embedded(rows: Array, count: int, seed: int) -> list[Layer]:
    """Nie and others' spectral clustering, whose embedding is kept near a linear one so that it serves new rows."""
    from scipy.linalg import eigh
    from scipy.sparse.csgraph import laplacian
    from sklearn.neighbors import kneighbors_graph

    own = rows[:MOST_SPECTRAL_ROWS].astype(np.float64)
    centred, graph = own - own.mean(axis=0), kneighbors_graph(own, min(10, len(own) - 1))
    projection = np.linalg.solve(centred.T @ centred + np.eye(own.shape[1]), centred.T)
    unexplained = np.eye(len(own)) - 1 / len(own) - centred @ projection
    embedding = eigh(laplacian(graph + graph.T, normed=True).toarray() + unexplained, subset_by_index=(0, count - 1))[1]
    weight = projection @ embedding
    return [Layer(weight, np.zeros(count)), *k_means(rows @ weight, count, seed)]


def network(name: str, sizes: Sizes, rows: Array, count: int, seed: int) -> list[Layer]:
    import torch

    from railhouse.driving import extractors, heads
    from railhouse.learning.training_loop import best_device, on_one_core

    extractor, head = NETWORKS[name]
    data = extractors.Data(
        torch.tensor(rows, dtype=torch.float32, device=best_device()), sizes, torch.Generator().manual_seed(seed)
    )
    with on_one_core() if sizes.is_small else nullcontext():
        encoder = getattr(extractors, extractor)(data, count if head == "class_outputs" else 0)
        parts = [*encoder, *getattr(heads, head)(data, encoder, count), None]
    return [
        Layer(
            part.weight.detach().cpu().numpy().T,
            part.bias.detach().cpu().numpy(),
            np.array(getattr(after, "negative_slope", 1), np.float32),
        )
        for part, after in pairwise(parts)
        if isinstance(part, torch.nn.Linear)
    ]
