"""Removing people and wrong files for good."""
