"""These are the pictures for `marble.display.ball_sprite`.

A module `ball_<material>` has three tables:
- `COVERS` gives each of 256 kinds of pixel its cover.
- `COLOURS` gives it a colour, as the LCD takes it, for each of 4 strengths of a mark.
- `MARKS` is a square of 32 by 32 such strengths.
"""

SHAPES: tuple[int, int, bytes]  # A byte is a kind of pixel. There are 16 frames for each of 3 by 3 leans.
SPHERE: bytes  # For each pixel of a frame, 16 bits give its place in `MARKS`.
STEEL: tuple[int, int, bytes]  # This is a still ball in its own colours.
GHOST: tuple[int, int, bytes]
