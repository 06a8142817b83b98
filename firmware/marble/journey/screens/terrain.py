"""A world's ground and walls. Each cell gets a piece of a texture, and each post a picture of its walls."""

import sys

from framebuf import GS8, RGB565, FrameBuffer
from micropython import const

from marble import assets
from marble.assets.journey_art import GROUNDS, WALL_FRAMES
from marble.display.colours import rgb
from marble.display.sprite import Sprite
from marble.journey.element import Floor
from marble.rules.arena import WALL
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.assets.journey_art import Picture, Texture
    from marble.display.surface import Surface
    from marble.journey.level_run import LevelRun
    from marble.rules.arena import Arena

_AREA = PITCH_PX * PITCH_PX
_POST_PX = const(7)  # from the corner of a post's picture to the post
_BURIED = const(255)  # the shape of a post that has blocks all round it


class Terrain:
    """The job `unpack` must be finished before `paint`. The world's module is dropped once it is read."""

    def __init__(self, world_id: str) -> None:
        name = "journey_art_" + world_id
        module = __import__("marble.assets." + name, None, None, ["HOLE"])
        del sys.modules[module.__name__]
        delattr(assets, name)
        self.hole: Picture = module.HOLE
        self._edge_colour = rgb(module.EDGE)
        self._packed_walls: tuple[bytes, bytes] = module.WALLS
        self._packed = {name: ground[0] for name, ground in GROUNDS.items()}
        self._packed.update(floor=module.FLOOR, block=module.BLOCK)
        self._textures: dict[str, list[FrameBuffer]] = {}

    def unpack(self) -> "Iterator[None]":
        for name, texture in self._packed.items():
            yield
            self._textures[name] = _pieces(texture)
        indices, planes = self._packed_walls
        del self._packed, self._packed_walls
        frames, count = len(indices) // _AREA, len(planes) // 3
        data = bytearray(3 * len(indices))
        into = FrameBuffer(data, 3 * _AREA, frames, GS8)
        source = FrameBuffer(bytearray(indices), _AREA, frames, GS8)
        for plane in range(3):
            yield
            table = FrameBuffer(bytearray(planes[plane * count :]), count, 1, GS8)
            into.blit(source, plane * _AREA, 0, -1, table)
        self._walls = Sprite((PITCH_PX, PITCH_PX, data))  # type: ignore[arg-type]

    def paint(self, board: "Surface", run: "LevelRun") -> "Iterator[None]":
        grounds = {
            cell: element.ground
            for element in run.elements
            if isinstance(element, Floor)
            for cell in element.cells
        }
        yield from self._paint_cells(board, run.arena, grounds)
        yield from _paint_fringes(board, run.arena, grounds)
        board.shapes.rect(0, 0, board.width, board.height, self._edge_colour)
        yield from self._paint_walls(board, run.arena)

    def _paint_cells(self, board: "Surface", arena: "Arena", grounds: "dict[int, str]") -> "Iterator[None]":
        """Two cells meet in the middle of the wall between them."""
        tiles, width, textures, blit = arena.tiles, arena.width, self._textures, board.shapes.blit
        for row in range(arena.height // 2):
            for column in range(width // 2):
                cell = (2 * row + 1) * width + 2 * column + 1
                pieces = textures["block" if tiles[cell] else grounds.get(cell, "floor")]
                blit(pieces[(row & 3) << 2 | column & 3], column * PITCH_PX + 1, row * PITCH_PX + 1)
                if not column & 7:
                    yield

    def _paint_walls(self, board: "Surface", arena: "Arena") -> "Iterator[None]":
        """The board is taken to go on as its mirror image, so a block runs off the edge."""
        tiles, width, walls = arena.tiles, arena.width, self._walls
        for row in range(0, arena.height, 2):
            north = -width if row else width
            south = width if row < arena.height - 1 else -width
            walls.y = row // 2 * PITCH_PX - _POST_PX
            for column in range(0, width, 2):
                post = row * width + column
                if not column & 15:
                    yield
                if tiles[post] != WALL:
                    continue
                west = post - 1 if column else post + 1
                east = post + 1 if column < width - 1 else post - 1
                shape = (
                    (tiles[east] == WALL)
                    | (tiles[post + south] == WALL) << 1
                    | (tiles[west] == WALL) << 2
                    | (tiles[post + north] == WALL) << 3
                    | (tiles[east + south] > 0) << 4
                    | (tiles[west + south] > 0) << 5
                    | (tiles[west + north] > 0) << 6
                    | (tiles[east + north] > 0) << 7
                )
                if shape != _BURIED:
                    walls.x = column // 2 * PITCH_PX - _POST_PX
                    walls.offset = WALL_FRAMES[shape] * 3 * _AREA
                    board.draw(walls)


def _pieces(texture: "Texture") -> "list[FrameBuffer]":
    indices, colours = texture
    pixels, height = memoryview(bytearray(2 * len(indices))), len(indices) // PITCH_PX
    whole = FrameBuffer(pixels, PITCH_PX, height, RGB565)
    table = FrameBuffer(bytearray(colours), len(colours) // 2, 1, RGB565)
    whole.blit(FrameBuffer(bytearray(indices), PITCH_PX, height, GS8), 0, 0, -1, table)
    return [FrameBuffer(pixels[at:], PITCH_PX, PITCH_PX, RGB565) for at in range(0, len(pixels), 2 * _AREA)]


def _paint_fringes(board: "Surface", arena: "Arena", grounds: "dict[int, str]") -> "Iterator[None]":
    """A fringe lies wherever the ball can roll from ice or sand onto other ground. Sand spills onto ice."""
    tiles, width = arena.tiles, arena.width
    fringes = {name: [Sprite(picture) for picture in ground[1]] for name, ground in GROUNDS.items()}
    for cell, name in grounds.items():
        for step in -width, width, -1, 1:
            if grounds.get(cell + 2 * step, "") < name and tiles[cell + step] != WALL:
                fringe = fringes[name][abs(step) == 1]
                centre(fringe, cell + step, width, 0)
                board.draw(fringe)
        yield


def centre(sprite: Sprite, tile: int, width: int, frame: int) -> None:
    """This places a sprite on the middle of a tile, on a board that is `width` tiles wide."""
    x = (tile % width * PITCH_PX + WALL_PX + 1 - sprite.width) // 2
    y = (tile // width * PITCH_PX + WALL_PX + 1 - sprite.height) // 2
    sprite.place(x, y, frame)
