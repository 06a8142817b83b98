"""The floor and the ceiling, which mirror each other about the horizon and so share their arithmetic."""

from array import array

import micropython
from micropython import const

from marble.assets import scenery
from marble.screensaver.lens import HORIZON, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object, ptr8, ptr16

_COLUMN = const(135)  # pixels

# For each row from the screen's edge to the horizon, how far ahead the floor is, in 1024ths of a cell.
_DEPTHS = array("H", [1024 * WALL_PX // (2 * max(1, HORIZON - row)) for row in range(HORIZON + 1)])


@micropython.viper
def paint_floor(band: object, rays: object, behind_walls: bool) -> object:
    """Two columns at a time."""
    pixels = ptr16(band.pixels)
    reaches = ptr16(rays.reaches)
    depths = ptr16(_DEPTHS)
    texels = ptr8(scenery.FLOOR_AND_CEILING)
    floor = ptr16(scenery.FLOOR_PALETTES)
    ceiling = ptr16(scenery.CEILING_PALETTES)
    x, y = int(rays.x) << 10, int(rays.y) << 10
    step_x, step_y = int(rays.step_x), int(rays.step_y)
    column = int(band.top)
    end = column + int(band.height)
    fine_x = int(rays.first_x) + column * step_x + (step_x >> 1)
    fine_y = int(rays.first_y) + column * step_y + (step_y >> 1)
    bottom = 0
    while column < end:
        reach = reaches[column] if reaches[column] < reaches[column + 1] else reaches[column + 1]
        rows = (_COLUMN + 1 >> 1) if behind_walls else (_COLUMN >> 1) - (reach >> 4)
        run_x, run_y = fine_x >> 8, fine_y >> 8
        top = bottom + _COLUMN - 1
        row = 0
        while row < rows:
            depth = depths[row]
            colour = texels[x + run_x * depth >> 16 & 63 | y + run_y * depth >> 10 & 0xFC0] | row << 6
            at = bottom + row
            pixels[at] = pixels[at + _COLUMN] = floor[colour]
            at = top - row
            pixels[at] = pixels[at + _COLUMN] = ceiling[colour]
            row += 1
        fine_x += step_x + step_x
        fine_y += step_y + step_y
        bottom += 2 * _COLUMN
        column += 2
