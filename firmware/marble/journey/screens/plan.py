"""The small picture of a level. It goes by symbols alone, so that the picker need not load the elements."""

from array import array

import micropython

from marble.assets.journey_colours import DOTS, FLOORS, PLANS
from marble.display.colours import rgb
from marble.journey.level import EDGE, sort_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface
    from marble.journey.level import Level
    from marble.viper import object, ptr8, ptr16


def tile_colour(world_id: str) -> int:
    """Return the colour of the world's tiles in the picker."""
    return rgb(PLANS[world_id][0])


def paint(
    surface: "Surface", world_id: str, level: "Level", box: "tuple[int, int, int, int]"
) -> "Iterator[None]":
    """Draw a plan of the level, without its gem, in the middle of a box. This is a job."""
    x, y, width, height = box
    across, down = level.width // 2, level.height // 2
    pitch = min((width - 1) // across, (height - 1) // down) or 1
    across, down = min(width - 1, across * pitch) + 1, min(height - 1, down * pitch) + 1
    x, y = x + (width - across) // 2, y + (height - down) // 2
    plan = bytearray(level.content[: level.width * level.height])
    inks = array("H", [rgb(code) for code in PLANS[world_id][1:]])
    groups = [("S", (level.start,)), ("G", (level.goal,))] + list(level.groups())
    for symbol, tiles in groups:
        if symbol in FLOORS:
            for tile in tiles:
                plan[tile] = len(inks)
            inks.append(rgb(FLOORS[symbol]))
    yield
    draw_plan(surface, plan, inks, (y * surface.width + x, across, down, pitch, level.width))
    radius = max(0, pitch - 2) // 2
    for symbol, tiles in groups:
        if symbol in DOTS and sort_of(tiles[0], level.width) != EDGE:
            yield
            ink = rgb(DOTS[symbol])
            for tile in tiles:
                left, top = tile % level.width * pitch // 2, tile // level.width * pitch // 2
                if left < across and top < down:
                    surface.shapes.ellipse(x + left, y + top, radius, radius, ink, True)


@micropython.viper
def draw_plan(surface: object, plan: object, inks: object, layout: object) -> object:
    """Draw the plan's pixels. A wall is one pixel thick; where there is none, the next cell shows.

    `layout` is the first pixel, the width and height in pixels, the pixels to a cell, and the plan's width.
    """
    pixels, tiles, colours = ptr16(surface.pixels), ptr8(plan), ptr16(inks)
    first, pitch, width = int(layout[0]), int(layout[3]), int(layout[4])
    across, stride = int(layout[1]), int(surface.width)
    for y in range(int(layout[2])):
        at, line = first + y * stride, y % pitch
        if line > 1:  # the lines within a row of cells are all alike
            end = at + across
            while at < end:
                pixels[at] = pixels[at - stride]
                at += 1
            continue
        cell = (y // pitch * 2 + 1) * width + 1
        above = 0 if line else width
        part = 0
        for x in range(across):
            tile = tiles[cell - above - (0 if part else 1)]
            pixels[at + x] = colours[tile if tile else tiles[cell]]
            part += 1
            if part == pitch:
                part = 0
                cell += 2
