"""One simulated railway. It proves the plumbing and says nothing about accuracy on real data."""
