"""A wooden arena: a grained floor, and walls that stand on it and cast shadows."""

from array import array

import micropython
from micropython import const

from marble.assets import wood
from marble.rules.arena import WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface
    from marble.rules.arena import Arena
    from marble.viper import object, ptr8, ptr16

# The layout of marble.assets.wood.
_BLOCK_PX = const(17)
_WALL_PX = const(2)
_GRAIN_WIDTH = const(128)
_GRAIN_STRIDE = const(_GRAIN_WIDTH + _BLOCK_PX)
_GRAIN_HEIGHT = const(64)
_LONE_POST = const(16)
_FILLED = const(17)

WALNUT = array("H", wood.COLOURS)


class Painter:
    """A painter of an arena on a surface, with its top left corner at `left`, `top`. All of it must fit."""

    def __init__(
        self, surface: "Surface", arena: "Arena", colours: "array[int]", left: int, top: int
    ) -> None:
        self._surface = surface
        self._arena = arena
        self._colours = colours
        self._left = left
        self._top = top
        self._last_row = len(arena.tiles) - arena.width

    def paint(self) -> "Iterator[None]":
        """Paint the whole arena. This is a job."""
        for row in range(0, self._arena.height, 2):
            for column in range(0, self._arena.width, 2):
                self.paint_block(column, row)
            yield

    def paint_block(self, column: int, row: int) -> None:
        """Paint a post, the walls that run right and down from it, and the cell between them."""
        self._shade(
            self._block(column, row * self._arena.width + column) * _BLOCK_PX * _BLOCK_PX, column, row
        )

    def _block(self, column: int, post: int) -> int:
        tiles, width = self._arena.tiles, self._arena.width
        block = 1 if column < width - 1 and tiles[post + 1] == WALL else 0
        if post < self._last_row and tiles[post + width] == WALL:
            if block and tiles[post + width + 1] == WALL:
                return _FILLED
            block |= 2
        if column and tiles[post - 1] == WALL:
            block |= 4
        if post >= width and tiles[post - width] == WALL:
            block |= 8
        return block or (_LONE_POST if tiles[post] == WALL else 0)

    @micropython.viper
    def _shade(self, read: int, column: int, row: int) -> object:
        """Shade the block that begins at `read`."""
        pixels = ptr16(self._surface.pixels)
        shades = ptr8(wood.BLOCKS)
        grain = ptr8(wood.GRAIN)
        colours = ptr16(self._colours)
        stride = int(self._surface.width)
        width = _BLOCK_PX if column < int(self._arena.width) - 1 else _WALL_PX
        x = int(self._left) + (column >> 1) * _BLOCK_PX
        y = int(self._top) + (row >> 1) * _BLOCK_PX
        bottom = y + (_BLOCK_PX if row < int(self._arena.height) - 1 else _WALL_PX)
        start = read
        while y < bottom:
            to_grain = (y & (_GRAIN_HEIGHT - 1)) * _GRAIN_STRIDE + (x & (_GRAIN_WIDTH - 1)) - start
            to_pixel = y * stride + x - start
            read = start
            end = start + width
            while read < end:
                pixels[read + to_pixel] = colours[shades[read] + grain[read + to_grain]]
                read += 1
            start += _BLOCK_PX
            y += 1
