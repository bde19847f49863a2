"""Fault risks of on-board equipment: the paper's detector, and our forecast."""
