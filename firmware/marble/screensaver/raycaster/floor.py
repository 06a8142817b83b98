"""The floor and the ceiling, which mirror each other about the horizon and so share their arithmetic."""

from array import array

import micropython
from micropython import const

from marble.assets.screensaver_scenery import CEILING_PALETTES, FLOOR_AND_CEILING, FLOOR_PALETTES
from marble.screensaver.raycaster.lens import HORIZON, WALL_PX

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
    """Paint in squares of four pixels, as many rows at each edge as `most_rows` less the wall's reach."""
    pixels = ptr16(band.pixels)
    depths, texels = ptr16(_DEPTHS), ptr8(FLOOR_AND_CEILING)
    floor, ceiling = ptr16(_FLOOR), ptr16(_CEILING)
    fan, walls = ptr32(rays_fan), ptr32(wall_columns)
    x, y = fan[0] << 10, fan[1] << 10
    column = int(band.top)
    step_x, step_y = fan[4], fan[5]
    ray_x = fan[2] + (column >> 1) * step_x
    ray_y = fan[3] + (column >> 1) * step_y
    end = column + int(band.height)
    bottom = 0
    while column < end:
        reach = walls[column] & 255
        if walls[column + 1] & 255 > reach:
            reach += 1
        row = most_rows - reach & -2 if reach < most_rows else 0
        run_x = ray_x >> 8
        run_y = ray_y >> 8
        top = bottom + _COLUMN - 2
        while row:
            row -= 2
            depth = depths[row]
            texel = texels[run_x * depth + x >> 16 & 63 | run_y * depth + y >> 10 & 0xFC0] | row << 5
            colour = floor[texel]
            at = bottom + row
            pixels[at] = colour
            pixels[at + 1] = colour
            pixels[at + _COLUMN] = colour
            pixels[at + (_COLUMN + 1)] = colour
            colour = ceiling[texel]
            at = top - row
            pixels[at] = colour
            pixels[at + 1] = colour
            pixels[at + _COLUMN] = colour
            pixels[at + (_COLUMN + 1)] = colour
        bottom += 2 * _COLUMN
        column += 2
        ray_x += step_x
        ray_y += step_y
