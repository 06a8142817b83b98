"""The screensaver's things. Each is `(width, height, indexes)` at several sizes, smallest first.

Indexes run frame by frame, then column by column, from the bottom up. 0 is clear.
"""

PALETTES: bytes  # 256 colours for each level of light: RGB565, high byte first
SMILEY: tuple[tuple[int, int, bytes], ...]
ROCK_FRAMES: int
RAT_VIEWS: int
