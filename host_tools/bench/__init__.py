"""Estimates of how the firmware runs on the stick, and timings of the host tools."""

NANOSECONDS = 10
"""What one ARM instruction is taken to cost on the stick at 240 MHz."""
