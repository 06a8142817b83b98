"""The ball and its ghost, drawn to a quarter of a pixel."""

from array import array

import micropython
from micropython import const

from marble.assets import ball
from marble.display.sprite import OWN_COLOURS, SHADED, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.rules.tilt import Tilt
    from marble.viper import object

_CENTRE_PX = const(6)  # from the corner of the sprite to the centre of the ball in frame 0
_QUARTER_BITS = const(12)  # a quarter of a pixel, in the units of `marble.rules.physics`
_EIGHTH = const(1 << _QUARTER_BITS - 1)
_FRAME_BYTES = const(14 * 14)
_MARKS_IN_32_QUARTERS = const(15)  # how many marks pass while the ball rolls 8 pixels; 32 are half a turn
_MARKS_MASK = const(1023)  # The table holds the 1024 marks twice, so adding `spin` to an index is safe.

_sphere = array("H", ball.SPHERE)
_tables: "dict[str, tuple[object, ...]]" = {}  # by material


class BallSprite(Sprite):
    """A picture with 16 frames, a quarter of a pixel apart. `left`, `top` is the arena's corner."""

    def __init__(
        self, picture: "tuple[int, int, bytes]", left: int, top: int, colour: int = OWN_COLOURS
    ) -> None:
        super().__init__(picture, colour)
        self.left = left
        self.top = top

    def roll_to(self, x: int, y: int) -> None:
        """Move to a place in the arena, given in the units of `marble.rules.physics`."""
        x = x + _EIGHTH >> _QUARTER_BITS
        y = y + _EIGHTH >> _QUARTER_BITS
        self.place(self.left + (x >> 2) - _CENTRE_PX, self.top + (y >> 2) - _CENTRE_PX, (y & 3) << 2 | x & 3)


class Marble(BallSprite):
    """The player's ball. Its marks turn as it rolls, and its glint and shadow follow the tilt."""

    def __init__(self, material: str, tilt: "Tilt", left: int, top: int) -> None:
        super().__init__(ball.SHAPES, left, top, SHADED)
        self._tilt = tilt
        self.spin = 0
        self.make_of(material)

    def make_of(self, material: str) -> None:
        if material not in _tables:
            made = __import__("marble.assets.ball_" + material, None, None, ["MARKS"])
            _tables[material] = made.COVERS, array("H", made.COLOURS), made.MARKS * 2, _sphere
        self.material, self.tables = material, _tables[material]

    @micropython.viper
    def roll_to(self, x: int, y: int) -> object:
        x = x + _EIGHTH >> _QUARTER_BITS
        y = y + _EIGHTH >> _QUARTER_BITS
        offset = (int(self._tilt.side) << 4 | (y & 3) << 2 | x & 3) * _FRAME_BYTES
        left = int(self.left) + (x >> 2) - _CENTRE_PX
        top = int(self.top) + (y >> 2) - _CENTRE_PX
        spin = 0 - (y * _MARKS_IN_32_QUARTERS >> 5 << 5) - (x * _MARKS_IN_32_QUARTERS >> 5) & _MARKS_MASK
        if offset != int(self.offset) or left != int(self.x) or top != int(self.y) or spin != int(self.spin):
            self.x = left
            self.y = top
            self.offset = offset
            self.spin = spin
            if int(self.opacity):
                self.changed = True
