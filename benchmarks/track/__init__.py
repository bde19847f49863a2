"""The track domain's benchmarks."""
