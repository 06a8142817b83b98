"""A level in the packed form that the host makes from its drawing."""

import struct

from marble.rules.arena import Arena
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# The size, in tiles, of a level that fills one screen. A larger level scrolls.
WIDTH = const(27)
HEIGHT = const(15)

CORNER = const(0)
EDGE = const(1)  # between two cells
CELL = const(2)

SHUT = const(2)  # a tile that stops the ball and is not painted as a wall

_ENDS = "<HH"
_ENDS_BYTES = const(4)
_LARGEST_GROUP = const(255)


class Level:
    """A level, whose `content` is the tiles, the start and the goal, and then the elements in `groups`.

    Records go by `content`, so a change to this layout would lose them. The gem's cell is kept apart from
    it, and is 0 in a level that has no gem.
    """

    def __init__(self, content: bytes, width: int = WIDTH, height: int = HEIGHT, gem: int = 0) -> None:
        self.content = content
        self.width = width
        self.height = height
        self.gem = gem
        self.scrolls = width > WIDTH or height > HEIGHT
        self.steps = (1, width, -1, -width)  # one tile east, south, west and north
        ends = struct.unpack_from(_ENDS, content, width * height)
        self.start: int = ends[0]
        self.goal: int = ends[1]

    @classmethod
    def pack(
        cls, arena: Arena, start: int, goal: int, groups: "list[tuple[str, list[int]]]", gem: int
    ) -> "Level":
        content = bytes(arena.tiles) + struct.pack(_ENDS, start, goal)
        for symbol, tiles in groups:
            for first in range(0, len(tiles), _LARGEST_GROUP):
                part = tiles[first : first + _LARGEST_GROUP]
                content += struct.pack(f"<BB{len(part)}H", ord(symbol), len(part), *part)
        return cls(content, arena.width, arena.height, gem)

    def arena(self) -> Arena:
        return Arena(self.width, self.height, bytearray(self.content[: self.width * self.height]))

    def groups(self) -> "Iterator[tuple[str, tuple[int, ...]]]":
        """Return each symbol with the tiles of one sort on which it stands. The gem comes last."""
        content, at = self.content, self.width * self.height + _ENDS_BYTES
        while at < len(content):
            count = content[at + 1]
            yield chr(content[at]), struct.unpack_from(f"<{count}H", content, at + 2)
            at += 2 + 2 * count
        if self.gem:
            yield "$", (self.gem,)


def sort_of(tile: int, width: int) -> int:
    """Return whether a tile is a `CORNER`, an `EDGE` or a `CELL`."""
    return (tile % width & 1) + (tile // width & 1)
