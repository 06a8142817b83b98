"""The ball and its ghost, drawn to a quarter of a pixel."""

from micropython import const

from marble.display.sprite import OWN_COLOURS, Sprite

_CENTRE_PX = const(6)  # of frame 0, from the sprite's corner
_QUARTER_BITS = const(12)  # a quarter of a pixel in the units of `marble.rules.physics`
_EIGHTH = const(1 << _QUARTER_BITS - 1)


class BallSprite(Sprite):
    """Its picture has 16 frames, a quarter of a pixel apart. The arena starts at `left`, `top`."""

    def __init__(
        self, picture: "tuple[int, int, bytes]", left: int, top: int, colour: int = OWN_COLOURS
    ) -> None:
        super().__init__(picture, colour)
        self.left = left
        self.top = top

    def roll_to(self, x: int, y: int) -> None:
        """In the units of `marble.rules.physics`."""
        x = x + _EIGHTH >> _QUARTER_BITS
        y = y + _EIGHTH >> _QUARTER_BITS
        offset = ((y & 3) << 2 | x & 3) * self._frame_bytes
        x = self.left + (x >> 2) - _CENTRE_PX
        y = self.top + (y >> 2) - _CENTRE_PX
        if offset != self.offset or x != self.x or y != self.y:  # as `place`, which costs a call
            self.x = x
            self.y = y
            self.offset = offset
            if self.opacity:
                self.changed = True
