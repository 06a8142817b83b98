"""A picture that stands in the maze and faces the camera."""

from array import array

import micropython
from micropython import const

from marble.assets.screensaver_scenery import LIGHT
from marble.screensaver.raycaster.lens import FOCAL_PX, LIGHTS, LONGEST_REACH, WALL_PX
from marble.screensaver.space import CELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.screensaver.raycaster.rays import Rays
    from marble.viper import object, ptr8, ptr16, ptr32

_COLUMN = const(135)  # pixels
_COLUMNS = const(240)
_NEAREST = CELL // 5
_REACH_AT_ONE = 16 * WALL_PX * CELL // 2

# What the kernel is told. The step and the first row are in 4096ths of the picture's pixels.
_HIT = const(0)  # a wall whose hit is less than this is farther away
_LEFT = const(1)
_RIGHT = const(2)
_FIRST_COLUMN = const(3)  # of the frame
_HEIGHT = const(4)
_STEP = const(5)
_BOTTOM = const(6)
_TOP = const(7)
_FIRST_ROW = const(8)


def by_light(palettes: bytes) -> "list[memoryview]":
    """Split an asset's palettes into one for each level of light."""
    colours = memoryview(array("H", palettes))  # Frozen bytes may start at an odd address.
    return [colours[at:] for at in range(0, len(colours), len(colours) // LIGHTS)]


class Billboard:
    def __init__(
        self, sizes: "tuple[tuple[int, int, bytes], ...]", palettes: "list[memoryview]", width: int, lift: int
    ) -> None:
        """Make a picture `width` wide, whose middle is `lift` above the eye."""
        self.sizes = sizes
        self._palettes = palettes
        self._width = width
        self.lift = lift
        self.x = self.y = self.frame = 0
        # As `project` leaves it:
        self.depth = self.left = self.right = 0
        self._picture = sizes[0][2]
        self._palette = palettes[0]
        self._layout = array("i", [0] * 9)

    @micropython.viper
    def project(self, rays: object, scale: int) -> bool:
        """Return whether any of it is on the screen, walls aside."""
        east, south = int(self.x) - int(rays.x), int(self.y) - int(rays.y)
        ahead_x, ahead_y, focal = int(rays.ahead_x), int(rays.ahead_y), int(FOCAL_PX)
        depth = east * ahead_x + south * ahead_y >> 12
        if depth < int(_NEAREST):
            return False
        aside = south * ahead_x - east * ahead_y >> 12
        columns = (int(self._width) * scale >> 12) * focal // depth
        left = _COLUMNS + 1 - columns + 2 * aside * focal // depth >> 1
        if columns <= 1 or left + columns <= 0 or left >= _COLUMNS:
            return False
        self.depth = depth
        self.left = left
        self.right = left + columns
        return bool(self._lay_out(left, columns, depth))

    def paint(self, band: "Surface", rays: "Rays") -> None:
        _paint(band, rays.hits, self._layout, self._picture, self._palette)

    @micropython.viper
    def _lay_out(self, left: int, columns: int, depth: int) -> bool:
        size = self._size_for(columns)
        self._picture = size[2]
        width, height = int(size[0]), int(size[1])
        layout = ptr32(self._layout)
        layout[_LEFT] = left
        layout[_RIGHT] = left + columns
        layout[_FIRST_COLUMN] = int(self.frame) * width
        layout[_HEIGHT] = height
        layout[_STEP] = (width << 12) // columns
        reach, longest = int(_REACH_AT_ONE) // depth, int(LONGEST_REACH)
        layout[_HIT] = reach << 13
        self._palette = self._palettes[LIGHT[reach >> 4 if reach >> 4 < longest else longest]]
        rows = columns * height // width
        bottom = _COLUMN + 1 - rows + 2 * int(self.lift) * int(FOCAL_PX) // depth >> 1
        layout[_BOTTOM] = bottom if bottom > 0 else 0
        layout[_TOP] = bottom + rows if bottom + rows < _COLUMN else _COLUMN
        layout[_FIRST_ROW] = (2 * (layout[_BOTTOM] - bottom) + 1) * layout[_STEP] >> 1
        return layout[_TOP] > layout[_BOTTOM]

    def _size_for(self, columns: int) -> "tuple[int, int, bytes]":
        """Return the smallest size that need not be stretched. Skipping many pixels would flicker."""
        for size in self.sizes:
            if size[0] >= columns:
                break
        return size


@micropython.viper
def _paint(band: object, ray_hits: object, numbers: object, picture: object, colours: object) -> object:
    """Paint those of a picture's columns in the band that no wall hides."""
    pixels = ptr16(band.pixels)
    hits = ptr32(ray_hits)
    layout = ptr32(numbers)
    indexes = ptr8(picture)
    palette = ptr16(colours)
    step = layout[_STEP]
    first = int(band.top)
    column = first if first > layout[_LEFT] else layout[_LEFT]
    end = first + int(band.height)
    if end > layout[_RIGHT]:
        end = layout[_RIGHT]
    while column < end:
        if hits[column >> 1] < layout[_HIT]:
            across = (column - layout[_LEFT]) * step + (step >> 1) >> 12
            source = ((layout[_FIRST_COLUMN] + across) * layout[_HEIGHT] << 12) + layout[_FIRST_ROW]
            at = (column - first) * _COLUMN
            top = at + layout[_TOP]
            at += layout[_BOTTOM]
            while at < top:
                index = indexes[source >> 12]
                if index:
                    pixels[at] = palette[index]
                source += step
                at += 1
        column += 1
