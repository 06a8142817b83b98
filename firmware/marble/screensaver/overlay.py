"""Overlays lie upright over the first-person view, whose pixels run in columns and may be upside down."""

from io import BytesIO

import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.sprite import Sprite
    from marble.viper import object, ptr16

_COLUMN = const(135)  # pixels
_READ = BytesIO.readinto  # quicker to call than a bound method


class Overlay:
    """Draw on `surface`, and then set `changed`. `corner` pixels are cut off each corner."""

    def __init__(self, left: int, top: int, width: int, height: int, corner: int = 0) -> None:
        self.surface = Surface(width, height)
        self.changed = True
        self.margin = 0  # so many columns at each side are not shown
        self._left, self._corner = left, corner
        self._rows = HEIGHT - top - height, top  # in a band: upright, and upside down
        self._upside_down = False
        self._row = self._column = 0

    def attach(self, band: Surface) -> None:
        """Call before `prepare`. Reading a stream into a view is a memcpy that allocates nothing."""
        self._turned = bytearray(len(self.surface.pixels))
        self._stream = BytesIO(self._turned)
        self._marked = Surface(self.surface.height, self.surface.width)
        pixels, end = memoryview(band.pixels), band.height * _COLUMN
        self._views = [[pixels[2 * at :] for at in range(row, end, _COLUMN)] for row in self._rows]

    def prepare(self, upside_down: bool) -> bool:
        """Return whether the picture had to be turned anew."""
        if upside_down == self._upside_down and not self.changed:
            return False
        self.changed = False
        self._upside_down = upside_down
        self._row = self._rows[upside_down]
        self._column = WIDTH - self._left - self.surface.width if upside_down else self._left
        self._turn(upside_down)
        self._show(self._turned)
        return True

    def mark(self, sprites: "list[Sprite]") -> None:
        """Show these over the picture, in place of the last. They are placed on it as it is turned."""
        self._show(self._turned)
        self._stream.readinto(self._marked.pixels)
        for sprite in sprites:
            self._marked.draw(sprite)
        self._show(self._marked.pixels)

    def _show(self, pixels: bytearray) -> None:
        self._stream.seek(0)
        self._stream.write(pixels)
        self._stream.seek(0)

    @micropython.viper
    def paint(self, band: object) -> object:
        margin = int(self.margin)
        first = int(band.top) - int(self._column)  # the column of ours that the band begins with
        column = first if first > margin else margin
        last = int(self.surface.width) - margin - 1
        end = first + int(band.height)
        if end > last:
            end = last + 1
        if column >= end:
            return
        pixels = ptr16(band.pixels)
        turned = ptr16(self._turned)
        height, corner = int(self.surface.height), int(self._corner)
        views, read, stream = self._views[self._upside_down], _READ, self._stream
        stream.seek(2 * height * (column if column > margin + corner else margin + corner))
        while column < end:
            cut = corner - (column - margin if column + column < margin + last else last - column)
            if cut <= 0:
                read(stream, views[column - first], height + height)
            else:
                at = (column - first) * _COLUMN + int(self._row)
                row = cut
                while row < height - cut:
                    pixels[at + row] = turned[column * height + row]
                    row += 1
            column += 1

    @micropython.viper
    def _turn(self, upside_down: bool) -> object:
        upright = ptr16(self.surface.pixels)
        turned = ptr16(self._turned)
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
