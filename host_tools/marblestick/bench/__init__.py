"""Estimates of how the firmware runs on the stick, and timings of the host tools."""
