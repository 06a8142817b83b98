"""This is the way into Journey."""

from marble.journey.screens.picker import start

__all__ = ["start"]
