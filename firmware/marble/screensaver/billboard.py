"""A flat picture that stands in the maze and faces the camera."""

from array import array

import micropython
from micropython import const

from marble.assets.screensaver_scenery import LIGHT
from marble.assets.screensaver_things import PALETTES
from marble.display.screen import HEIGHT, WIDTH
from marble.screensaver.glide import CELL
from marble.screensaver.lens import FOCAL_PX, HORIZON, LONGEST_REACH, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.screensaver.rays import Rays
    from marble.viper import object, ptr8, ptr16, ptr32

_COLUMN = const(135)  # pixels
_PALETTES = array("H", PALETTES)  # frozen bytes may start at an odd address
_NEAREST = CELL // 5
_REACH_AT_ONE = 16 * WALL_PX * CELL // 2

# What the kernel is told. The step, the first row and the width are in 4096ths of the picture's pixels.
_HIT = const(0)  # a wall that has a lesser one is behind
_PALETTE = const(1)
_FIRST_COLUMN = const(2)  # of the frame
_HEIGHT = const(3)
_STEP = const(4)
_BOTTOM = const(5)
_TOP = const(6)
_FIRST_ROW = const(7)
_WIDTH = const(8)


class Billboard:
    def __init__(self, sizes: "tuple[tuple[int, int, bytes], ...]", width: int, lift: int) -> None:
        """`lift` is the height of its middle above the eye."""
        self._sizes = sizes
        self._width = width
        self.lift = lift
        self.x = self.y = self.frame = 0
        # As `project` leaves it:
        self.depth = self.left = self.right = 0
        self._size = sizes[0]
        self._layout = array("i", [0] * 9)

    def project(self, rays: "Rays", scale: int) -> bool:
        """Return whether any of it is on the screen, walls aside."""
        east, south = self.x - rays.x, self.y - rays.y
        self.depth = east * rays.ahead_x + south * rays.ahead_y >> 12
        if self.depth < _NEAREST:
            return False
        return self._place(south * rays.ahead_x - east * rays.ahead_y >> 12, scale)

    def _place(self, aside: int, scale: int) -> bool:
        columns = self._pixels(self._width * scale >> 12)
        self.left = WIDTH + 1 - columns + self._pixels(2 * aside) >> 1
        self.right = self.left + columns
        return columns > 1 and self.right > 0 and self.left < WIDTH and self._lay_out(columns)

    def paint(self, band: "Surface", rays: "Rays") -> None:
        if band.top < self.right and self.left < band.top + band.height:
            self._paint(band, rays.hits)

    def _pixels(self, length: int) -> int:
        return length * FOCAL_PX // self.depth

    def _lay_out(self, columns: int) -> bool:
        self._size = self._size_for(columns)
        layout = self._layout
        layout[_FIRST_COLUMN] = self.frame * self._size[0]
        layout[_WIDTH] = self._size[0] << 12
        layout[_HEIGHT] = self._size[1]
        layout[_STEP] = (self._size[0] << 12) // columns
        reach = _REACH_AT_ONE // self.depth
        layout[_HIT] = reach << 13
        layout[_PALETTE] = LIGHT[min(reach >> 4, LONGEST_REACH)] << 8
        return self._clip(columns * self._size[1] // self._size[0])

    def _size_for(self, columns: int) -> "tuple[int, int, bytes]":
        """Return the smallest size that need not be stretched. Skipping many pixels would flicker."""
        for size in self._sizes:
            if size[0] >= columns:
                break
        return size

    def _clip(self, rows: int) -> bool:
        layout = self._layout
        bottom = 2 * HORIZON + 2 - rows + self._pixels(2 * self.lift) >> 1
        layout[_BOTTOM] = max(0, bottom)
        layout[_TOP] = min(HEIGHT, bottom + rows)
        layout[_FIRST_ROW] = (2 * (layout[_BOTTOM] - bottom) + 1) * layout[_STEP] >> 1
        return layout[_TOP] > layout[_BOTTOM]

    @micropython.viper
    def _paint(self, band: object, ray_hits: object) -> object:
        """Paint those of its columns in the band that no wall hides."""
        pixels = ptr16(band.pixels)
        hits = ptr32(ray_hits)
        layout = ptr32(self._layout)
        indexes = ptr8(self._size[2])
        palettes = ptr16(_PALETTES)
        palette, step = layout[_PALETTE], layout[_STEP]
        column = int(band.top)
        across = (column - int(self.left)) * step + (step >> 1)
        bottom = 0
        end = int(band.height) * _COLUMN
        while bottom < end:
            if across >= 0 and across < layout[_WIDTH] and hits[column >> 1] < layout[_HIT]:
                source = (layout[_FIRST_COLUMN] + (across >> 12)) * layout[_HEIGHT] << 12
                source += layout[_FIRST_ROW]
                at = bottom + layout[_BOTTOM]
                top = bottom + layout[_TOP]
                while at < top:
                    index = indexes[source >> 12]
                    if index:
                        pixels[at] = palettes[palette + index]
                    source += step
                    at += 1
            across += step
            bottom += _COLUMN
            column += 1
