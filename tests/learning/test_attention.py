import pytest
import torch

from railhouse.learning.training_loop import Schedule, seeded, train
from railhouse.passengers.attention import SampledGATConv


def test_the_block_equals_gatconv_in_output_and_gradient():
    with seeded(0):
        layer = SampledGATConv(8, heads=3).double()
        torch.nn.init.normal_(layer.bias)
        nodes, neighbours = torch.randn(40, 8).double(), torch.randint(40, (40, 6))
        weights, is_edge = 3 * torch.rand(40, 6).double(), torch.rand(40, 6) < 0.6
    is_edge[:, 0] = True
    block = neighbours.masked_fill(~is_edge, -1)
    edges = torch.stack([neighbours[is_edge], is_edge.nonzero()[:, 0]])
    stock, ours = layer(nodes, edges, weights[is_edge]), layer.over_block(nodes, nodes, block, weights)
    torch.testing.assert_close(ours, stock)
    torch.testing.assert_close(
        *(torch.autograd.grad(out.square().sum(), list(layer.parameters())) for out in (ours, stock))
    )
    assert not torch.allclose(ours, layer.over_block(nodes, nodes, block, 0 * weights))


def test_the_loop_stops_early_and_keeps_its_best_epoch():
    network = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.zeros_(network.weight)
    # Training pulls the weight towards 10, through the 1 that validation wants.
    targets, steps = torch.tensor([10.0, 1.0]), []

    def loss_of(rows):
        steps.append(network.training)
        return (network.weight.sum() - targets[rows]).square().mean()

    with seeded(0):
        best = train(network, loss_of, torch.arange(1).numpy(), torch.arange(1, 2).numpy(), Schedule(99, 3, 1, 0.1, 0))
    assert network.weight.item() == pytest.approx(1, abs=0.06)
    assert sum(steps) == best + 3
