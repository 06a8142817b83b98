"""The floor and the ceiling, which mirror each other about the horizon and so share their arithmetic."""

from array import array

import micropython
from micropython import const

from marble.assets.screensaver_scenery import CEILING_PALETTES, FLOOR_AND_CEILING, FLOOR_PALETTES
from marble.screensaver.lens import HORIZON, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr8, ptr16, ptr32

_COLUMN = const(135)  # pixels

# As arrays, since frozen bytes may start at an odd address.
_FLOOR = array("H", FLOOR_PALETTES)
_CEILING = array("H", CEILING_PALETTES)
# How far ahead the floor is between each row and the next, from the screen's edge in, in 1024ths of a cell.
_DEPTHS = array("H", [1024 * WALL_PX // max(3, 2 * (HORIZON - row) - 1) for row in range(HORIZON)])


@micropython.viper
def paint_floor(band: object, rays_fan: object, wall_columns: object, most_rows: int) -> object:
    """Paint in squares of four pixels, from the screen's edge to `most_rows` less the reach of the wall."""
    pixels = ptr16(band.pixels)
    above = ptr16(band.above)
    beside = ptr16(band.beside)
    diagonal = ptr16(band.diagonal)
    fan = ptr32(rays_fan)
    walls = ptr32(wall_columns)
    depths = ptr16(_DEPTHS)
    texels = ptr8(FLOOR_AND_CEILING)
    floor = ptr16(_FLOOR)
    ceiling = ptr16(_CEILING)
    x, y = fan[0] << 10, fan[1] << 10
    column = int(band.top)
    end = column + int(band.height)
    bottom = 0
    while column < end:
        reach = walls[column] & 255
        if walls[column + 1] & 255 > reach:
            reach += 1
        rows = most_rows - reach - 1
        run_x = fan[2] + (column >> 1) * fan[4] >> 8
        run_y = fan[3] + (column >> 1) * fan[5] >> 8
        top = bottom + _COLUMN - 2
        row = 0
        while row < rows:
            depth = depths[row]
            colour = texels[x + run_x * depth >> 16 & 63 | y + run_y * depth >> 10 & 0xFC0] | row << 5
            at = bottom + row
            pixels[at] = above[at] = beside[at] = diagonal[at] = floor[colour]
            at = top - row
            pixels[at] = above[at] = beside[at] = diagonal[at] = ceiling[colour]
            row += 2
        bottom += 2 * _COLUMN
        column += 2
