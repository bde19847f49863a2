"""What every learned result shares: backtests, the registry, monitoring and the training loop."""
