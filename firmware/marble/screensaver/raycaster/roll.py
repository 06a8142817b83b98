"""The camera's roll about its line of sight, made by turning a finished picture."""

import micropython
from micropython import const

from marble.screensaver.space import cosine, sine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.viper import object, ptr16

_COLUMN = const(135)  # pixels
_HALF_HEIGHT = const(67)
_HALF_WIDTH = const(120)


class Roll:
    def __init__(self, picture: "Surface") -> None:
        self._picture = picture
        self._along = self._across = 0  # one pixel up the screen, in 4096ths of the picture's

    def turn_to(self, angle: int) -> None:
        """Set the angle, and zoom in just enough to leave no corner of the screen empty."""
        cover = (_HALF_HEIGHT * abs(cosine(angle)) + _HALF_WIDTH * abs(sine(angle))) // (_HALF_HEIGHT - 1)
        self._along = (cosine(angle) << 12) // cover
        self._across = (sine(angle) << 12) // cover

    @micropython.viper
    def paint(self, band: object) -> object:
        """Paint in squares of four pixels, which is about what the zoom makes of each."""
        pixels = ptr16(band.pixels)
        picture = ptr16(self._picture.pixels)
        along, across = int(self._along) << 1, int(self._across) << 1
        column = int(band.top) + 1 - _HALF_WIDTH >> 1
        at = 0
        end = int(band.height) * _COLUMN
        while at < end:
            up = (_COLUMN << 11) - (_HALF_HEIGHT >> 1) * along - column * across
            right = (_HALF_WIDTH << 12) - (_HALF_HEIGHT >> 1) * across + column * along
            top = at + _COLUMN - 1
            while at < top:
                colour = picture[(right >> 12) * _COLUMN + (up >> 12)]
                pixels[at] = pixels[at + 1] = pixels[at + _COLUMN] = pixels[at + (_COLUMN + 1)] = colour
                up += along
                right += across
                at += 2
            pixels[at] = pixels[at + _COLUMN] = colour
            at += _COLUMN + 1
            column += 1
