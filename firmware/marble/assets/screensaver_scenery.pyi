"""The screensaver's walls, floor and ceiling. A palette is RGB565, high byte first."""

LIGHT: bytes  # for each reach in pixels, the level of light

# Two bricks' width of wall, as a few kinds of column. Each is BRICK_TEXELS indexes, going up;
# the first is the floor and the last the ceiling.
BRICK_KINDS: int
BRICK_TEXELS: int
BRICKS: bytes  # every kind, at each degree of blur
BRICK_BLUR: bytes  # for each reach in pixels, the degree that suits it
BRICK_KIND_AT: bytes  # for 128 places along the wall: with sharp upright joints, with faint ones, with none
BRICK_PALETTES: bytes  # one for each level of light

FLOOR_AND_CEILING: bytes  # a cell, as 64 by 64 indexes
FLOOR_PALETTES: bytes  # 64 colours for each pair of rows, from the screen's edge to the horizon
CEILING_PALETTES: bytes
