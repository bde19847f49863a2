"""The running safety domain's benchmarks."""
