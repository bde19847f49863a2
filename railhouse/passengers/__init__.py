"""Forecasts of loyalty groups and lapses."""
