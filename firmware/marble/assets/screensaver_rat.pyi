"""The rat, in the form that `screensaver_things` describes."""

RAT: tuple[tuple[int, int, bytes], ...]  # clockwise from running straight away, each view in two strides
