"""Journey's kernel."""

from array import array

from marble.display.surface import Surface
from marble.journey.screens.plan import draw_plan


def plan(random):
    surface, pitch = Surface(30, 20), 2 + random.below(4)
    tiles = bytearray(random.below(5) for _ in range(9 * 7))
    for edge in list(range(8, 63, 9)) + list(range(54, 63)):
        tiles[edge] = 1
    inks = array("H", [random.below(65536) for _ in range(5)])
    draw_plan(surface, tiles, inks, (31 + random.below(5), 4 * pitch + 1, 3 * pitch + 1, pitch, 9))
    return surface.pixels
