"""The paper's network (Hao, Zhu, Shan and Li, 2022, section 4): attention over several graphs, fused."""

import warnings
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

# PyG causes it as it is imported, and users can do nothing about it.
warnings.filterwarnings("ignore", "`torch.jit.script` is deprecated")
from torch_geometric.nn import GATConv  # noqa: E402


class SampledGATConv(GATConv):  # type: ignore[misc]
    """PyG's layer with weighted edges and averaged heads, and a faster way to run it on sampled neighbours."""

    def __init__(self, channels: int, heads: int, dropout: float = 0.0) -> None:
        super().__init__(channels, channels, heads, concat=False, dropout=dropout, add_self_loops=False, edge_dim=1)

    def over_block(self, targets: Tensor, nodes: Tensor, neighbours: Tensor, weights: Tensor) -> Tensor:
        """Equals `forward` on the same edges, given as [targets, places]: rows of `nodes`, or -1 for no edge.

        Attention is linear in a source until the softmax, and so is its message. So sources are never
        projected: their weighted mean is, once for each target. Every target needs an edge.
        """
        projection = self.lin.weight.view(self.heads, self.out_channels, -1)
        source_probe = torch.einsum("hoi,ho->hi", projection, self.att_src[0])
        target_probe = torch.einsum("hoi,ho->hi", projection, self.att_dst[0])
        weight_probe = (self.lin_edge.weight.view(self.heads, -1) * self.att_edge[0]).sum(dim=1)
        rows = neighbours.clamp(min=0)
        # Scores are [heads, places, targets], since work along a short last axis is slow.
        scores = (source_probe @ nodes.T).index_select(1, rows.T.flatten()).view(self.heads, -1, len(targets))
        scores = torch.addcmul(scores + (target_probe @ targets.T)[:, None], weights.T, weight_probe[:, None, None])
        scores = functional.leaky_relu(scores, self.negative_slope).masked_fill(neighbours.T < 0, -torch.inf)
        attention = functional.dropout(scores.softmax(dim=1), self.dropout, self.training)
        means = attention.permute(2, 0, 1).contiguous() @ nodes.index_select(0, rows.flatten()).view(*rows.shape, -1)
        return torch.addmm(self.bias, means.flatten(1), projection.transpose(1, 2).flatten(0, 1), alpha=1 / self.heads)


class RelationFusion(nn.Module):
    """Attends over each graph, then joins them by learned importance and a fully connected layer."""

    def __init__(self, channels: int, relations: int, heads: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.graphs = nn.ModuleList(SampledGATConv(channels, heads, dropout) for _ in range(relations))
        self.importance = nn.Parameter(torch.zeros(relations))
        self.join = nn.Linear(channels, channels)

    def forward(self, targets: Tensor, nodes: Tensor, neighbours: Tensor, weights: Tensor) -> Tensor:
        return functional.elu(self.join(self.fuse(targets, nodes, neighbours, weights)))

    def fuse(self, targets: Tensor, nodes: Tensor, neighbours: Tensor, weights: Tensor) -> Tensor:
        """`neighbours` holds rows of `nodes` as [targets, relations, places], filled from the left, then -1."""
        # Everyone attends to themselves too, so that someone without neighbours has an edge.
        everyone = torch.cat([nodes, targets])
        own_rows = torch.arange(len(nodes), len(everyone), device=nodes.device)[:, None]
        fused = torch.zeros_like(targets)
        for relation, importance in enumerate(self.importance.softmax(dim=0)):
            places = int((neighbours[:, relation] >= 0).any(dim=0).sum())
            rows = torch.cat([own_rows, neighbours[:, relation, :places]], dim=1)
            edge_weights = functional.pad(weights[:, relation, :places], (1, 0))
            attended = cast(SampledGATConv, self.graphs[relation]).over_block(targets, everyone, rows, edge_weights)
            fused = fused + importance * functional.elu(attended)
        return fused


class GroupingNetwork(nn.Module):
    """An autoencoder shared by passengers and their neighbours, the fused graphs, and a head over both."""

    def __init__(self, features: int, classes: int, relations: int, channels: int = 32, heads: int = 4) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(features, 2 * channels), nn.ELU(), nn.Linear(2 * channels, channels))
        self.decoder = nn.Sequential(nn.ELU(), nn.Linear(channels, features))
        # Without relations, this is the paper's plain DNN.
        self.fusion = RelationFusion(channels, relations, heads) if relations else None
        self.head = nn.Sequential(
            nn.Linear(channels * (2 if relations else 1), channels), nn.ELU(), nn.Linear(channels, classes)
        )

    def forward(self, own: Tensor, nodes: Tensor, neighbours: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
        """The classes' logits, and the autoencoder's reconstruction of `own`."""
        personal = self.encoder(own)
        social = [self.fusion(personal, self.encoder(nodes), neighbours, weights)] if self.fusion else []
        return self.head(torch.cat([personal, *social], dim=1)), self.decoder(personal)
