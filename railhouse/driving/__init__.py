"""Driving modes: the paper's networks, and our search for modes of any number and size."""
