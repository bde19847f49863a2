"""The passenger domain's benchmarks."""
