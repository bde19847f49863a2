"""The paper's five networks on four sets of the UCR archive: fitted to the training part and scored on the test."""

import os
from pathlib import Path

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from railhouse.driving.partitions import NETWORKS, clusters, k_means, network
from railhouse.driving.sizes import SIZES

SETS, SEEDS = ("CBF", "SyntheticControl", "Trace", "Plane"), range(3)


def run() -> None:
    folder = Path(os.environ["RAILHOUSE_PUBLIC_DATA"]) / "ucr"
    for name in SETS:
        past, test = (np.loadtxt(folder / f"{name}_{part}.tsv.gz") for part in ("TRAIN", "TEST"))
        rows, count = past[:, 1:], len(set(past[:, 0]))
        for method in ("kmeans", *NETWORKS):
            fits = [
                k_means(rows, count, seed) if method == "kmeans" else network(method, SIZES["quick"], rows, count, seed)
                for seed in SEEDS
            ]
            scores = [normalized_mutual_info_score(test[:, 0], clusters(layers, test[:, 1:])) for layers in fits]
            print(f"{name} {method}: NMI {np.mean(scores):.3f} ({min(scores):.3f}-{max(scores):.3f})", flush=True)
