"""This is the way into Screensaver."""

from marble.screensaver.screens.saver import start

__all__ = ["start"]
