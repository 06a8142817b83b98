"""A level in the packed form that the host makes from its drawing."""

import struct

from marble.arena import Arena
from marble.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

WIDTH = const(27)
HEIGHT = const(15)
TILES = const(WIDTH * HEIGHT)
STEPS = (1, WIDTH, -1, -WIDTH)  # one tile east, south, west and north

CORNER = const(0)
EDGE = const(1)  # between two cells
CELL = const(2)

_ENDS = "<HH"
_PLACEMENT = "<BH"
_PLACEMENT_BYTES = const(3)
_FIRST_PLACEMENT = const(TILES + 4)


class Level:
    """`content` is the arena's tiles, the start and the goal, then each element's symbol and tile.

    Records go by `content`, so a change to this layout would lose them.
    """

    def __init__(self, content: bytes) -> None:
        self.content = content
        ends = struct.unpack_from(_ENDS, content, TILES)
        self.start: int = ends[0]
        self.goal: int = ends[1]

    @classmethod
    def pack(cls, arena: Arena, start: int, goal: int, placements: "list[tuple[str, int]]") -> "Level":
        packed = b"".join(struct.pack(_PLACEMENT, ord(symbol), tile) for symbol, tile in placements)
        return cls(bytes(arena.tiles) + struct.pack(_ENDS, start, goal) + packed)

    def arena(self) -> Arena:
        return Arena(WIDTH, HEIGHT, bytearray(self.content[:TILES]))

    def placements(self) -> "Iterator[tuple[str, int]]":
        for offset in range(_FIRST_PLACEMENT, len(self.content), _PLACEMENT_BYTES):
            code, tile = struct.unpack_from(_PLACEMENT, self.content, offset)
            yield chr(code), tile


def sort_of(tile: int) -> int:
    """`CORNER`, `EDGE` or `CELL`."""
    return (tile % WIDTH & 1) + (tile // WIDTH & 1)
