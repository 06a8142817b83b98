"""Upright pictures over the first-person view, whose pixels run in columns and may be upside down."""

from array import array
from io import BytesIO

import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface
from marble.screensaver.raycaster import streams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr16, ptr32

_COLUMN = const(135)  # pixels

# What the kernel is told. The first three are columns of the frame.
_FIRST = const(0)
_LEFT = const(1)
_RIGHT = const(2)
_CORNER = const(3)
_HEIGHT = const(4)
_ROW = const(5)  # of the band


def _places(band: Surface, row: int, height: int) -> "list[object]":
    """Return the band's memory that the overlay covers, for each column.

    Each item is `(memory, the next item)`, since viper follows such a chain faster than it indexes a list.
    """
    pixels = memoryview(band.pixels)
    places: list[object] = [None] * (band.height + 1)
    for column in range(band.height - 1, -1, -1):
        at = 2 * (column * _COLUMN + row)
        places[column] = pixels[at : at + 2 * height], places[column + 1]
    return places


class Overlay:
    """A surface with `corner` pixels cut off each corner. Draw on it, and then set `changed`."""

    def __init__(self, surface: Surface, band: Surface, left: int, top: int, corner: int = 0) -> None:
        self.surface = surface
        self.changed = True
        self.margin = 0  # So many columns at each side are not shown.
        self.left = self.right = 0  # the columns of the frame that it covers
        self._upright_left = left
        self._layout = array("i", (0, 0, 0, corner, surface.height, 0))
        self._rows = HEIGHT - top - surface.height, top  # in a band: upright, and upside down
        self.upside_down = False
        self._turned = bytearray(2 * surface.width * surface.height)
        self._stream = BytesIO(self._turned)  # Reading it into a view is a copy that allocates nothing.
        places = [_places(band, row, surface.height) for row in self._rows]
        self._copier = self._stream, streams.seek, streams.read_into, places, self._layout

    def work(self) -> None:
        """Do a millisecond's work, if there is any. This is called once a frame, while the LCD is busy."""

    def hide(self) -> None:
        self.left = self.right = 0

    def show(self, upside_down: bool) -> None:
        layout, width = self._layout, self.surface.width
        if self.changed or upside_down != self.upside_down:
            self.changed, self.upside_down = False, upside_down
            layout[_ROW] = self._rows[upside_down]
            layout[_FIRST] = WIDTH - self._upright_left - width if upside_down else self._upright_left
            layout[_LEFT] = layout[_FIRST] + self.margin
            layout[_RIGHT] = layout[_FIRST] + width - self.margin
            _turn(self.surface, self._turned, upside_down)
            streams.seek(self._stream, 0)
            streams.write(self._stream, self._turned)
        self.left, self.right = layout[_LEFT], layout[_RIGHT]

    @micropython.viper
    def paint(self, band: object) -> object:
        stream, seek, read_into, places, numbers = self._copier
        layout = ptr32(numbers)
        left, right, corner = layout[_LEFT], layout[_RIGHT], layout[_CORNER]
        first = int(band.top)
        end = first + int(band.height)
        column = first if first > left + corner else left + corner
        stop = end if end < right - corner else right - corner
        if column < stop:
            seek(stream, 2 * layout[_HEIGHT] * (column - layout[_FIRST]))
            place = places[self.upside_down][column - first]
            while column < stop:
                view, place = place
                read_into(stream, view)
                column += 1
        if corner and (first < left + corner or right - corner < end):
            self._paint_corners(band, first, end)

    @micropython.viper
    def _paint_corners(self, band: object, first: int, end: int) -> object:
        """Paint those columns from `first` to `end` that have pixels cut off."""
        pixels, turned, layout = ptr16(band.pixels), ptr16(self._turned), ptr32(self._layout)
        left, right, corner = layout[_LEFT], layout[_RIGHT], layout[_CORNER]
        column = left
        while column < right:
            cut = corner - (column - left if column < left + corner else right - 1 - column)
            if first <= column and column < end:
                read = (column - layout[_FIRST]) * layout[_HEIGHT] + cut
                write = (column - first) * _COLUMN + layout[_ROW] + cut
                rows = layout[_HEIGHT] - cut - cut
                while rows:
                    rows -= 1
                    pixels[write + rows] = turned[read + rows]
            column = right - corner if column == left + corner - 1 else column + 1


@micropython.viper
def _turn(surface: object, target: object, upside_down: bool) -> object:
    """Copy a surface's pixels in columns."""
    upright, turned = ptr16(surface.pixels), ptr16(target)
    width, height = int(surface.width), int(surface.height)
    step = width if upside_down else 0 - width
    column = write = 0
    while column < width:
        read = width - 1 - column if upside_down else (height - 1) * width + column
        end = write + height
        while write < end:
            turned[write] = upright[read]
            read += step
            write += 1
        column += 1
