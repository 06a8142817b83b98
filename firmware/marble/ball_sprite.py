"""The ball and its ghost, drawn to a quarter of a pixel."""

from micropython import const

from marble.physics import PIXEL_BITS
from marble.sprite import OWN_COLOURS, Sprite

_CENTRE_PX = const(6)  # of frame 0, from the sprite's corner
_QUARTER_BITS = PIXEL_BITS - 2


class BallSprite(Sprite):
    """Its picture has 16 frames, a quarter of a pixel apart. The arena starts at `left`, `top`."""

    def __init__(
        self, picture: "tuple[int, int, bytes]", left: int, top: int, colour: int = OWN_COLOURS
    ) -> None:
        super().__init__(picture, colour)
        self.left = left
        self.top = top

    def roll_to(self, x: int, y: int) -> None:
        """In the units of `marble.physics`."""
        x = (x >> _QUARTER_BITS - 1) + 1 >> 1
        y = (y >> _QUARTER_BITS - 1) + 1 >> 1
        self.place(self.left + (x >> 2) - _CENTRE_PX, self.top + (y >> 2) - _CENTRE_PX, (y & 3) << 2 | x & 3)
