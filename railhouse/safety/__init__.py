"""Wheel forces estimated and forecast from accelerations. Advisory: no substitute for certified measurement."""
