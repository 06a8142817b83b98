"""This is the way into Lab."""

from marble.lab.screens.flow import join, set_input, start

__all__ = ["join", "set_input", "start"]
