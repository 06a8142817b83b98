"""Placing pictures on the middle of their tiles."""

from marble.display.sprite import OPAQUE, OWN_COLOURS, Sprite
from marble.display.surface import blend
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from marble.display.surface import Surface


def corner(tiles: int, size: int) -> int:
    """Return the pixel at which a picture of this size begins, so many tiles from the board's edge."""
    return (tiles * PITCH_PX + WALL_PX + 1 - size) // 2


def stamp_tiles(
    board: "Surface", width: int, sprite: Sprite, places: "Iterable[tuple[int, int]]"
) -> "Iterator[None]":
    """Draw a sprite at each place, which is a tile and a frame. The board is `width` tiles wide."""
    pixels, stride, rows = board.pixels, board.width, board.height
    sprite_width, sprite_height, frame_bytes = sprite.width, sprite.height, sprite.frame_bytes
    for count, (tile, frame) in enumerate(places):
        x, y = corner(tile % width, sprite_width), corner(tile // width, sprite_height)
        blend(frame * frame_bytes, OWN_COLOURS, OPAQUE, x, y, sprite, pixels, 0, stride, rows)
        if not count & 3:
            yield
