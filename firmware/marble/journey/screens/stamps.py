"""Placing pictures on the middle of their tiles."""

from marble.display.sprite import OWN_COLOURS
from marble.display.widgets import stamp
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from marble.display.surface import Surface


def corner(tiles: int, size: int) -> int:
    """Return the pixel at which a picture of this size begins, so many tiles from the board's edge."""
    return (tiles * PITCH_PX + WALL_PX + 1 - size) // 2


def stamp_tiles(
    board: "Surface", width: int, picture: "tuple[int, int, bytes]", places: "Iterable[tuple[int, int]]"
) -> "Iterator[None]":
    """Draw a picture at each place, which is a tile and a frame. The board is `width` tiles wide."""
    for count, (tile, frame) in enumerate(places):
        x, y = corner(tile % width, picture[0]), corner(tile // width, picture[1])
        stamp(board, picture, x, y, OWN_COLOURS, frame)
        if not count & 3:
            yield
