"""A world's ground and walls. Each cell gets a piece of a texture, and each post a picture of its walls.

Both are numbers of inks, a byte for each pixel. A table gives the colour of each wall's ink over each
ground's ink. That is far quicker than blending one picture over the other.
"""

import sys
from array import array

import micropython
from micropython import const

from marble import assets
from marble.assets.journey_art import FRINGES, PATCHES, WALL_FRAMES
from marble.display.colours import rgb
from marble.display.sprite import Sprite
from marble.journey.element import Floor
from marble.journey.elements import FLOORS
from marble.journey.screens.stamps import stamp_tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.surface import Surface
    from marble.journey.level_run import LevelRun
    from marble.viper import object, ptr8, ptr16

# Viper needs these constants of `arena` and `physics` in this file.
_WALL = const(1)
_PITCH_PX = const(17)

_AREA = const(_PITCH_PX * _PITCH_PX)
_GROUND_BITS = const(7)  # `MIXES` has room for so many ground inks in each row.
_NEAR_PX = const(9)  # So much of a cell's piece lies in the picture of the post before it.
_ROUND_A_POST = b"\x06\x09\x04\x01\x0a\x08\x00\x02"  # for each bit of a shape: 4 * row + column, from above

# A cell's ground is the number of its texture: the floor, the block, and then each of `FLOORS`.
_BLOCK = const(1)
_FIRST_PATCH = const(2)


class Terrain:
    def __init__(self, world_id: str) -> None:
        """Read the world's module, and then drop it, so that only one world is in memory."""
        name = "journey_art_" + world_id
        art = __import__("marble.assets." + name, None, None, ["HOLE"])
        del sys.modules[art.__name__]
        delattr(assets, name)
        self.hole = art.HOLE
        self._edge_colour = rgb(art.EDGE)
        self._inks = art.TEXTURES + PATCHES, art.WALLS, array("H", art.MIXES)

    def paint(self, board: "Surface", run: "LevelRun") -> "Iterator[None]":
        width, height = run.arena.width, run.arena.height
        plan = bytearray(width * (height + 2))  # The cells of the last row can look below them too.
        mark_plan(plan, run.arena.tiles, width, height, WALL_FRAMES)
        patches = [element for element in run.elements if isinstance(element, Floor)]
        for patch in patches:
            ground = _FIRST_PATCH + FLOORS.index(type(patch))
            for cell in patch.cells:
                plan[cell] = plan[cell] or ground
        for row in range(height // 2):
            yield
            first_pixel = (row * _PITCH_PX + 1) * board.width + 1
            paint_row(first_pixel, row % 4 * 4, 2 * row * width, board, plan, width, self._inks)
        for patch in patches:
            yield from _paint_fringes(board, run, patch, plan)
        board.shapes.rect(0, 0, board.width, board.height, self._edge_colour)


def _paint_fringes(board: "Surface", run: "LevelRun", patch: Floor, plan: bytearray) -> "Iterator[None]":
    """Let each patch spill onto ground that has a lower number, where no wall is in the way."""
    tiles, width, ground = run.arena.tiles, run.arena.width, _FIRST_PATCH + FLOORS.index(type(patch))
    for step in run.level.steps:
        fringe, across = Sprite(FRINGES[patch.ground][abs(step) == 1]), 2 * step
        cells = [cell for cell in patch.cells if plan[cell + across] < ground]
        yield from stamp_tiles(
            board, width, fringe, [(cell + step, 0) for cell in cells if tiles[cell + step] != _WALL]
        )


@micropython.viper
def mark_plan(plan: object, tiles: object, width: int, height: int, frames: object) -> object:
    """Give each solid cell the block's ground, and each post the frame for its shape.

    The board is taken to go on as its mirror image, so a block runs off the edge.
    """
    marks, solid, places = ptr8(plan), ptr8(tiles), ptr8(_ROUND_A_POST)
    row = 0
    while row < height:
        column = 0
        while column < width:
            post = row * width + column
            if solid[post] == _WALL:
                shape = bit = 0
                while bit < 8:
                    x, y = column + (places[bit] & 3) - 1, row + (places[bit] >> 2) - 1
                    x = 1 if x < 0 else x - 2 if x == width else x
                    y = 1 if y < 0 else y - 2 if y == height else y
                    tile = solid[y * width + x]
                    if tile == _WALL or (tile and bit > 3):
                        shape |= 1 << bit
                    bit += 1
                marks[post] = ptr8(frames)[shape]
            if row and column and solid[post - width - 1]:
                marks[post - width - 1] = _BLOCK
            column += 2
        row += 2


@micropython.viper
def paint_row(
    at: int, ground: int, wall: int, board: object, plan: object, width: int, inks: object
) -> object:
    """Paint a row of cells. Each quarter of a cell lies in the picture of the post at its corner.

    The row begins at the pixel `at`, with the piece `ground` of a texture, and at the post `wall`.
    """
    first_pixel, first_piece, first_post = at, ground, wall
    pixels, stride, marks = ptr16(board.pixels), int(board.width), ptr8(plan)
    textures, walls, mixes = ptr8(inks[0]), ptr8(inks[1]), ptr16(inks[2])
    quarter = 0
    while quarter < (width - 1) << 1:
        column, east, south = quarter >> 2, quarter & 1, quarter >> 1 & 1
        post, columns, rows = first_post + (column << 1), _NEAR_PX - east, _NEAR_PX - south
        at = first_pixel + column * _PITCH_PX + (south * stride + east) * _NEAR_PX
        ground = (marks[post + width + 1] << 4 | first_piece | column & 3) * _AREA - at
        ground += (south * _PITCH_PX + east) * _NEAR_PX
        frame = marks[post + ((south * width + east) << 1)]
        wall = frame * _AREA + ((1 - south) * _PITCH_PX + 1 - east) * (_PITCH_PX - _NEAR_PX) - at
        while rows:
            end = at + columns
            if frame:
                while at < end:
                    pixels[at] = mixes[walls[at + wall] << _GROUND_BITS | textures[at + ground]]
                    at += 1
            while at < end:
                pixels[at] = mixes[textures[at + ground]]
                at += 1
            at += stride - columns
            ground += _PITCH_PX - stride
            wall += _PITCH_PX - stride
            rows -= 1
        quarter += 1
