"""The rock, in the form that `screensaver_things` describes."""

ROCK: tuple[tuple[int, int, bytes], ...]
