"""The attention layer's speed beside PyG's own."""

import time
from collections.abc import Callable
from statistics import median

import torch
from torch import Tensor

from railhouse.passengers.attention import SampledGATConv


def run(nodes: int = 100_000, places: int = 10, channels: int = 32, heads: int = 4) -> None:
    """Forward, backward and an update, with the same parameters on the same graph."""
    layer = SampledGATConv(channels, heads)
    optimiser = torch.optim.Adam(layer.parameters())
    features = torch.randn(nodes, channels, requires_grad=True)
    neighbours, weights = torch.randint(nodes, (nodes, places)), torch.rand(nodes, places)
    edges = torch.stack([neighbours.flatten(), torch.arange(nodes).repeat_interleave(places)])

    def seconds(forward: Callable[[], Tensor]) -> float:
        started = time.perf_counter()
        optimiser.zero_grad()
        torch.autograd.backward(forward().square().mean())
        optimiser.step()
        return time.perf_counter() - started

    def on_edge_list() -> Tensor:
        return torch.as_tensor(layer(features, edges, weights.flatten()))

    def on_block() -> Tensor:
        return layer.over_block(features, features, neighbours, weights)

    stock, ours = map(median, zip(*((seconds(on_edge_list), seconds(on_block)) for _ in range(7)), strict=True))
    print(f"A training step on {nodes:,} nodes: {ours:.2f} s; GATConv: {stock:.2f} s; ratio {stock / ours:.1f}")
