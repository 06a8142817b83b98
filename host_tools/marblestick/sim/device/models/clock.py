"""Simulated time."""


class Clock:
    """Microseconds since the simulation began. Whoever spends time adds it to `now_us`."""

    def __init__(self) -> None:
        self.now_us = 0


LONG_AGO_US = -100_000_000
