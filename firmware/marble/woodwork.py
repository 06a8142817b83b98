"""Paints an arena: a grained floor, and walls that stand on it and cast shadows."""

from array import array

import micropython
from micropython import const

from marble.arena import PITCH_PX, WALL, WALL_PX
from marble.assets import wood
from marble.colours import mix, rgb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.arena import Arena
    from marble.surface import Surface
    from marble.viper import object, ptr8, ptr16

# The layout of marble.assets.wood.
_BLOCK_PX = const(17)
_GRAIN_WIDTH = const(128)
_GRAIN_HEIGHT = const(64)
_GRAINS = const(8)
_SHADOWS = const(8)
_LONE_POST = const(16)
_FILLED = const(17)


class Finish:
    """The colours of a board, as 0xRRGGBB: the two ends of the floor's grain, and a wall's top and side."""

    def __init__(self, floor_dark: int, floor_light: int, wall_top: int, wall_side: int) -> None:
        floor = [mix(floor_dark, floor_light, 32 * grain // (_GRAINS - 1)) for grain in range(_GRAINS)]
        self.colours = array("H")
        for shadow in range(_SHADOWS):
            for colour in floor:
                self.colours.append(rgb(mix(colour, 0x080410, 3 * shadow)))
        for colour in wall_side, wall_top, mix(wall_top, 0xFFFFFF, 14):
            self.colours.extend(array("H", [rgb(colour)] * _GRAINS))


WALNUT = Finish(0x684020, 0x8C5C30, 0xE0B878, 0x986C38)


class Painter:
    """Paints an arena on a surface, with its top left corner at `left`, `top`. All of it must fit."""

    def __init__(self, surface: "Surface", arena: "Arena", finish: Finish, left: int, top: int) -> None:
        self._surface = surface
        self._arena = arena
        self._colours = finish.colours
        self._left = left
        self._top = top

    def paint(self) -> "Iterator[None]":
        """Yields often enough for the speaker to be fed."""
        for row in range(0, self._arena.height, 2):
            for column in range(0, self._arena.width, 2):
                self.paint_block(column, row)
            yield

    def paint_block(self, column: int, row: int) -> None:
        """The post at this tile, with the walls that run right and down from it and the cell between them."""
        arena = self._arena
        tiles, post = arena.tiles, row * arena.width + column
        more_across, more_down = column < arena.width - 1, row < arena.height - 1
        walls = (
            (more_across and tiles[post + 1] == WALL)
            | (more_down and tiles[post + arena.width] == WALL) << 1
            | (column > 0 and tiles[post - 1] == WALL) << 2
            | (row > 0 and tiles[post - arena.width] == WALL) << 3
        )
        if walls & 3 == 3 and tiles[post + arena.width + 1] == WALL:
            walls = _FILLED
        self._shade(
            walls or (_LONE_POST if tiles[post] == WALL else 0),
            self._left + column // 2 * PITCH_PX,
            self._top + row // 2 * PITCH_PX,
            PITCH_PX if more_across else WALL_PX,
            PITCH_PX if more_down else WALL_PX,
        )

    @micropython.viper
    def _shade(self, block: int, x: int, y: int, width: int, height: int) -> object:
        pixels = ptr16(self._surface.pixels)
        shades = ptr8(wood.BLOCKS)
        grain = ptr8(wood.GRAIN)
        colours = ptr16(self._colours)
        stride = int(self._surface.width)
        row = 0
        while row < height:
            read = (block * _BLOCK_PX + row) * _BLOCK_PX - x
            streak = ((y + row) & (_GRAIN_HEIGHT - 1)) * _GRAIN_WIDTH
            write = (y + row) * stride
            column = x
            while column < x + width:
                pixels[write + column] = colours[
                    shades[read + column] + grain[streak + (column & (_GRAIN_WIDTH - 1))]
                ]
                column += 1
            row += 1
