"""A world's ground and walls. Each cell gets a piece of a texture, and each post a picture of its walls."""

import sys

from framebuf import GS8, RGB565, FrameBuffer
from micropython import const

from marble import assets
from marble.assets.journey_art import GROUNDS, WALL_FRAMES
from marble.display.colours import rgb
from marble.display.sprite import Sprite
from marble.journey.element import Floor
from marble.journey.elements import FLOORS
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
_PIECES = const(16)  # of a texture
_WALL_PICTURES = max(WALL_FRAMES) + 1

# A cell's ground is its texture's place in a list: the floor, the block, and then each of `FLOORS`.
_BLOCK = const(1)
_FIRST_PATCH = const(2)


class Terrain:
    """One terrain serves every world in turn, in the same memory, so that it leaves little garbage."""

    def __init__(self) -> None:
        self.hole: Picture = (0, 0, b"")
        self._world_id = ""
        self._edge_colour = 0
        self._indices = bytearray(_WALL_PICTURES * _AREA)
        self._wall_planes = bytearray(3 * _WALL_PICTURES * _AREA)
        self._walls = Sprite((PITCH_PX, PITCH_PX, self._wall_planes))  # type: ignore[arg-type]
        self._textures = [_Texture() for _ in range(_FIRST_PATCH + len(FLOORS))]
        self._fringes = [[Sprite(picture) for picture in GROUNDS[kind.ground][1]] for kind in FLOORS]
        for index, kind in enumerate(FLOORS):
            self._textures[_FIRST_PATCH + index].unpack(GROUNDS[kind.ground][0], self._indices)

    def load(self, world_id: str) -> "Iterator[None]":
        """This job unpacks the world's module, and then drops it."""
        if world_id == self._world_id:
            return
        self._world_id = ""
        name = "journey_art_" + world_id
        art = __import__("marble.assets." + name, None, None, ["HOLE"])
        del sys.modules[art.__name__]
        delattr(assets, name)
        self.hole, self._edge_colour = art.HOLE, rgb(art.EDGE)
        for ground, packed in enumerate((art.FLOOR, art.BLOCK)):
            yield
            self._textures[ground].unpack(packed, self._indices)
        self._indices[:], planes = art.WALLS
        source = FrameBuffer(self._indices, _AREA, _WALL_PICTURES, GS8)
        into, count = FrameBuffer(self._wall_planes, 3 * _AREA, _WALL_PICTURES, GS8), len(planes) // 3
        for plane in range(3):
            yield
            table = bytearray(planes[plane * count : (plane + 1) * count])
            into.blit(source, plane * _AREA, 0, -1, FrameBuffer(table, count, 1, GS8))
        self._world_id = world_id

    def paint(self, board: "Surface", run: "LevelRun") -> "Iterator[None]":
        arena = run.arena
        grounds = bytearray(len(arena.tiles))
        patches = [element for element in run.elements if isinstance(element, Floor)]
        for patch in patches:
            ground = _FIRST_PATCH + FLOORS.index(type(patch))
            for cell in patch.cells:
                grounds[cell] = ground
            yield
        yield from self._paint_cells(board, arena, grounds)
        for patch in patches:
            yield from self._paint_fringes(board, run, patch, grounds)
        board.shapes.rect(0, 0, board.width, board.height, self._edge_colour)
        yield from self._paint_walls(board, arena)

    def _paint_cells(self, board: "Surface", arena: "Arena", grounds: bytearray) -> "Iterator[None]":
        """Two cells meet in the middle of the wall between them."""
        tiles, width, textures, blit = arena.tiles, arena.width, self._textures, board.shapes.blit
        for row in range(arena.height // 2):
            for column in range(width // 2):
                cell = (2 * row + 1) * width + 2 * column + 1
                pieces = textures[_BLOCK if tiles[cell] else grounds[cell]].pieces
                blit(pieces[(row & 3) << 2 | column & 3], column * PITCH_PX + 1, row * PITCH_PX + 1)
                if not column & 15:
                    yield

    def _paint_fringes(
        self, board: "Surface", run: "LevelRun", patch: Floor, grounds: bytearray
    ) -> "Iterator[None]":
        """Where no wall is in the way, a patch spills onto ground that comes before it in the list."""
        tiles, width = run.arena.tiles, run.arena.width
        for cell in patch.cells:
            ground = grounds[cell]
            for step in run.level.steps:
                if tiles[cell + step] != WALL and grounds[cell + 2 * step] < ground:
                    fringe = self._fringes[ground - _FIRST_PATCH][abs(step) == 1]
                    centre(fringe, cell + step, width, 0)
                    board.draw(fringe)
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


class _Texture:
    def __init__(self) -> None:
        pixels = memoryview(bytearray(2 * _PIECES * _AREA))
        self._whole = FrameBuffer(pixels, _AREA, _PIECES, RGB565)
        self.pieces = [
            FrameBuffer(pixels[2 * _AREA * piece :], PITCH_PX, PITCH_PX, RGB565) for piece in range(_PIECES)
        ]

    def unpack(self, packed: "Texture", spare: bytearray) -> None:
        """A frame buffer needs memory that can be written, so the bytes go through `spare`."""
        indices, colours = packed
        spare[: len(indices)] = indices
        table = FrameBuffer(bytearray(colours), len(colours) // 2, 1, RGB565)
        self._whole.blit(FrameBuffer(spare, _AREA, _PIECES, GS8), 0, 0, -1, table)


def centre(sprite: Sprite, tile: int, width: int, frame: int) -> None:
    """This places a sprite on the middle of a tile, on a board that is `width` tiles wide."""
    x = (tile % width * PITCH_PX + WALL_PX + 1 - sprite.width) // 2
    y = (tile // width * PITCH_PX + WALL_PX + 1 - sprite.height) // 2
    sprite.place(x, y, frame)
