"""The equipment domain's benchmarks."""
