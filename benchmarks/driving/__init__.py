"""The driving domain's benchmarks."""
