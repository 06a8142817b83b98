"""Calm: one endless ruler of mazes, with no clock. Its rules also run on CPython."""
