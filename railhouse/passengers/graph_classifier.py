"""Training and applying the paper's network."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import torch
from torch.nn import functional

from railhouse.learning.classifiers import Scaler
from railhouse.learning.examples import Examples, matrix_of
from railhouse.learning.task import Array
from railhouse.learning.training_loop import (
    Rows,
    Schedule,
    batches,
    best_device,
    load_weights,
    on_one_core,
    seeded,
    train,
    weights_of,
)
from railhouse.passengers.attention import GroupingNetwork

RECONSTRUCTION_WEIGHT = 0.1


class GraphClassifier:
    def __init__(
        self, features: Sequence[str], classes: int, relations: int, seed: int, schedule: Schedule | None = None
    ) -> None:
        self.features, self.classes, self.relations, self.seed = features, classes, relations, seed
        self.schedule = schedule or Schedule(epochs=20)
        self.scaler_ = Scaler()

    def fit(self, examples: Examples, labels: Array) -> Self:
        self.scaler_.fit(examples.matrix(self.features))
        inputs, truth = _Inputs(self, examples), torch.tensor(labels, dtype=torch.int64, device=best_device())

        def loss_of(rows: Rows) -> torch.Tensor:
            batch = inputs.batch(rows)
            logits, reconstruction = network(*batch)
            return functional.cross_entropy(logits, truth[rows]) + RECONSTRUCTION_WEIGHT * functional.mse_loss(
                reconstruction, batch[0]
            )

        is_validation = examples.folds(7) == 0
        with seeded(self.seed), on_one_core():
            network = self._network()
            train(network, loss_of, np.flatnonzero(~is_validation), np.flatnonzero(is_validation), self.schedule)
        self.weights_ = weights_of(network)
        return self

    def decision_function(self, examples: Examples) -> Array:
        with seeded(self.seed):
            network = self._network().eval()
        load_weights(network, self.weights_)
        inputs = _Inputs(self, examples)
        with torch.no_grad():
            logits = [network(*inputs.batch(rows))[0] for rows in batches(np.arange(len(examples)), 4096)]
        return torch.cat(logits).cpu().numpy()

    def _network(self) -> GroupingNetwork:
        return GroupingNetwork(len(self.features), self.classes, self.relations).to(best_device())


class _Inputs:
    def __init__(self, classifier: GraphClassifier, examples: Examples) -> None:
        self._own = classifier.scaler_.transform(examples.matrix(classifier.features))
        self._graph = examples.graph if classifier.relations else None
        # The first row is never a neighbour. It keeps a batch without any from being empty.
        self._nodes = np.zeros((1, len(classifier.features)), np.float32)
        if self._graph:
            self._nodes = np.vstack(
                [self._nodes, classifier.scaler_.transform(matrix_of(self._graph.nodes, classifier.features))]
            )
        self._relations = classifier.relations

    def batch(self, rows: Rows) -> list[torch.Tensor]:
        """Only the batch's own neighbours are encoded."""
        nobody = np.full((len(rows), self._relations, 0), -1)
        neighbours = self._graph.neighbours[rows] if self._graph else nobody
        weights = np.log1p(np.maximum(self._graph.weights[rows] if self._graph else nobody, 0), dtype=np.float32)
        is_edge = neighbours >= 0
        nodes = self._nodes[np.append(0, neighbours[is_edge] + 1)]
        renumbered = np.where(is_edge, is_edge.cumsum().reshape(is_edge.shape), -1)
        return [torch.from_numpy(array).to(best_device()) for array in (self._own[rows], nodes, renumbered, weights)]
