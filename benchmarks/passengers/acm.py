"""The attention modules' accuracy on a public benchmark."""

import os
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import torch
from scipy.io import loadmat
from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier
from torch import Tensor, nn
from torch.nn import functional

from railhouse.learning.training_loop import Rows, Schedule, seeded, train
from railhouse.passengers.attention import RelationFusion


class _PaperClassifier(nn.Module):
    """The warehouse's attention and fusion, with HAN's sizes: 64 channels, 8 heads and dropout of 0.6.

    As in HAN, the embedding is the fused one, and a single layer follows it.
    """

    def __init__(self, words: int) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Dropout(0.6), nn.Linear(words, 64), nn.Dropout(0.6))
        self.fusion = RelationFusion(64, relations=2, heads=8, dropout=0.6)
        self.head = nn.Linear(64, 3)

    def embed(self, features: Tensor, neighbours: Tensor, rows: Rows) -> Tensor:
        nodes = self.encoder(features)
        return self.fusion.fuse(nodes[rows], nodes, neighbours[rows], torch.zeros(neighbours[rows].shape))


def run(seeds: int = 5) -> None:
    """HAN's protocol (Wang et al., 2019): k-NN on the test papers' embeddings, 20% of them known, ten times."""
    path = Path(os.environ.get("RAILHOUSE_PUBLIC_DATA", "")) / "acm3025/ACM3025.mat"
    if not path.exists():
        print("ACM3025 is skipped: RAILHOUSE_PUBLIC_DATA does not name a folder with acm3025/ACM3025.mat")
        return
    data = loadmat(path)
    scores = [_acm_run(data, seed) for seed in range(seeds)]
    spread = f", standard deviation {stdev(scores):.2f}" if seeds > 1 else ""
    print(f"ACM3025 macro-F1: {mean(scores):.2f} over {seeds} seeds{spread}")


def _acm_run(data: dict[str, np.ndarray], seed: int) -> float:
    rng = np.random.default_rng(seed)
    features, labels = torch.tensor(data["feature"], dtype=torch.float32), torch.tensor(data["label"].argmax(axis=1))
    neighbours = torch.full((len(labels), 2, int(data["PLP"].sum(axis=1).max())), -1)
    for relation, name in enumerate(("PAP", "PLP")):
        for node, links in enumerate(data[name] - np.eye(len(labels))):
            linked = np.flatnonzero(links > 0)
            neighbours[node, relation, : len(linked)] = torch.tensor(linked)
    fit_rows, validation_rows, scored_rows = (
        data[name].ravel().astype(np.int64) for name in ("train_idx", "val_idx", "test_idx")
    )

    def loss_of(rows: Rows) -> Tensor:
        return functional.cross_entropy(network.head(network.embed(features, neighbours, rows)), labels[rows])

    with seeded(seed):
        network = _PaperClassifier(features.shape[1])
        train(
            network, loss_of, fit_rows, validation_rows, Schedule(200, 50, len(fit_rows), learning_rate=0.005, l2=0.001)
        )
    with torch.no_grad():
        embeddings, truth = network.embed(features, neighbours, scored_rows).numpy(), labels[scored_rows].numpy()
    scores = []
    for _ in range(10):
        known, unknown = np.split(rng.permutation(len(truth)), [len(truth) // 5])
        guessed = KNeighborsClassifier(5).fit(embeddings[known], truth[known]).predict(embeddings[unknown])
        scores.append(100 * float(f1_score(truth[unknown], guessed, average="macro")))
    return mean(scores)
