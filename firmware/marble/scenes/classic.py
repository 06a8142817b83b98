"""This is the way into Classic."""

from marble.classic.screens.race import start

__all__ = ["start"]
