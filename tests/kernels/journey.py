"""Journey's kernels."""

from array import array

from marble.display.surface import Surface
from marble.journey.screens.plan import draw_plan
from marble.journey.screens.terrain import mark_plan, paint_row


def plan(random):
    surface, pitch = Surface(30, 20), 2 + random.below(4)
    tiles = bytearray(random.below(5) for _ in range(9 * 7))
    for edge in list(range(8, 63, 9)) + list(range(54, 63)):
        tiles[edge] = 1
    inks = array("H", [random.below(65536) for _ in range(5)])
    draw_plan(surface, tiles, inks, (31 + random.below(5), 4 * pitch + 1, 3 * pitch + 1, pitch, 9))
    return surface.pixels


def terrain(random):
    width, height = 7, 5
    tiles = bytearray(random.below(3) for _ in range(width * height))
    marks = bytearray(width * height)
    mark_plan(marks, tiles, width, height, bytes(random.below(3) for _ in range(256)))
    textures = bytes(random.below(128) for _ in range(97)) * 96
    walls = bytes(random.below(2) for _ in range(3 * 17 * 17))
    board, row = Surface(3 * 17 + 2, 2 * 17 + 2), random.below(2)
    inks = textures, walls, array("H", [random.below(65536) for _ in range(256)])
    paint_row((row * 17 + 1) * board.width + 1, 4 * row, 2 * row * width, board, marks, width, inks)
    return marks + board.pixels
