"""A level in the packed form that the host makes from its drawing."""

import struct

from marble.rules.arena import Arena
from marble.rules.const import const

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
_FIRST_GROUP = const(TILES + 4)


class Level:
    """`content` is the arena's tiles, the start and the goal, and then the elements in `groups`.

    Records go by `content`, so a change to this layout would lose them.
    """

    def __init__(self, content: bytes) -> None:
        self.content = content
        ends = struct.unpack_from(_ENDS, content, TILES)
        self.start: int = ends[0]
        self.goal: int = ends[1]

    @classmethod
    def pack(cls, arena: Arena, start: int, goal: int, groups: "list[tuple[str, list[int]]]") -> "Level":
        content = bytes(arena.tiles) + struct.pack(_ENDS, start, goal)
        for symbol, tiles in groups:
            content += struct.pack(f"<BB{len(tiles)}H", ord(symbol), len(tiles), *tiles)
        return cls(content)

    def arena(self) -> Arena:
        return Arena(WIDTH, HEIGHT, bytearray(self.content[:TILES]))

    def groups(self) -> "Iterator[tuple[str, tuple[int, ...]]]":
        """A symbol, and the tiles of one sort on which it stands."""
        content, at = self.content, _FIRST_GROUP
        while at < len(content):
            count = content[at + 1]
            yield chr(content[at]), struct.unpack_from(f"<{count}H", content, at + 2)
            at += 2 + 2 * count


def sort_of(tile: int) -> int:
    """`CORNER`, `EDGE` or `CELL`."""
    return (tile % WIDTH & 1) + (tile // WIDTH & 1)
