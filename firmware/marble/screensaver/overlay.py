"""Upright pictures over the first-person view, whose pixels run in columns and may be upside down."""

import framebuf
import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr16

CLEAR = const(0x0100)  # all but black


class Overlay:
    """Draw on `surface`, leaving `CLEAR` what is to show through, and then set `changed`."""

    def __init__(self, left: int, top: int, width: int, height: int) -> None:
        self.surface = Surface(width, height)
        self.changed = True
        self.margin = 0  # so many columns at each side are clear
        self._left, self._top = left, top
        self._pixels = bytearray(2 * width * height)
        self._turned = framebuf.FrameBuffer(self._pixels, height, width, framebuf.RGB565)
        self._upside_down = False
        self._row = self._column = 0

    def prepare(self, upside_down: bool) -> None:
        if self.changed or upside_down != self._upside_down:
            self.changed = False
            self._upside_down = upside_down
            self._row = self._top if upside_down else HEIGHT - self._top - self.surface.height
            self._column = WIDTH - self._left - self.surface.width if upside_down else self._left
            self._turn(upside_down)

    def paint(self, band: Surface) -> bool:
        """Returns whether any of it is in the band."""
        left = self._column - band.top
        if not self.margin - self.surface.width < left < band.height - self.margin:
            return False
        band.shapes.blit(self._turned, self._row, left, CLEAR)
        return True

    @micropython.viper
    def _turn(self, upside_down: bool) -> object:
        upright = ptr16(self.surface.pixels)
        turned = ptr16(self._pixels)
        width = int(self.surface.width)
        size = width * int(self.surface.height)
        write = size - 1 if upside_down else 0
        step = -1 if upside_down else 1
        column = 0
        while column < width:
            read = size - width + column
            while read >= 0:
                turned[write] = upright[read]
                write += step
                read -= width
            column += 1
