"""A view that shows only what is near the ball, in a pool of light.

Its board holds colour numbers in the low byte of each pixel. One `blit` lays the fog's depth in the high
bytes, and another looks the pairs up in a palette, so no loop of ours touches a pixel.
"""

from array import array

import framebuf
from micropython import const

from marble import colours
from marble.arena import CELL_PX
from marble.assets.lab import FOG, FOG_PX
from marble.lab.view import MIDDLE_X, MIDDLE_Y, Backdrop, View, row_views
from marble.sprite import OPAQUE, Sprite
from marble.surface import Surface
from marble.woodwork import WALNUT, Finish, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_REACH = FOG_PX // 2
_LEFT = MIDDLE_X - _REACH
_TOP = MIDDLE_Y - _REACH
_OFF_THE_BOARD = const(255)
_NO_KEY = const(-1)


class _Numbered(Finish):
    def __init__(self) -> None:
        self.colours = array("H", range(len(WALNUT.colours)))


class FogView(View):
    def paint(self) -> "Iterator[None]":
        arena = self.course.arena
        board = Surface(arena.width_px + FOG_PX, arena.height_px + FOG_PX)
        board.shapes.fill(_OFF_THE_BOARD)
        yield from Painter(board, arena, _Numbered(), _REACH, _REACH).paint()
        self._window = window = Surface(FOG_PX, FOG_PX)
        window.left, window.top = _LEFT, _TOP
        self._backdrop = Backdrop(board, row_views(window))
        self._depths = framebuf.FrameBuffer(bytearray(FOG), 1, len(FOG), framebuf.GS8)
        self._high_bytes = framebuf.FrameBuffer(memoryview(window.pixels)[1:], 1, len(FOG), framebuf.GS8, 2)
        self._palette = _palette()

    def refresh(self, scrolled: bool) -> None:
        if scrolled or self.ball.changed or self.screen.stale:
            self.ball.changed = False
            self._light_board()
            self._draw_mark(self.start, self.course.start)
            self._draw_mark(self.goal, self.course.goal)
            self._window.draw(self.ball)
            self._send()

    def _light_board(self) -> None:
        self._backdrop.copy(MIDDLE_X - self.ball.left, MIDDLE_Y - self.ball.top, 0, FOG_PX)
        self._high_bytes.blit(self._depths, 0, 0)
        self._window.shapes.blit(self._window.shapes, 0, 0, _NO_KEY, self._palette)

    def _draw_mark(self, mark: Sprite, cell: int) -> None:
        mark.x = self.ball.left + self.course.arena.left_px(cell)
        mark.y = self.ball.top + self.course.arena.top_px(cell)
        mark.opacity = OPAQUE - _depth(mark.x - _LEFT, mark.y - _TOP)
        self._window.draw(mark)

    def _send(self) -> None:
        if self.screen.stale:
            self.screen.canvas.shapes.blit(self._window.shapes, _LEFT, _TOP)
        else:
            self.screen.lcd.show(_LEFT, _TOP, FOG_PX, FOG_PX, self._window.pixels)


def _depth(x: int, y: int) -> int:
    """At the middle of a cell that has its corner here in the window."""
    x += CELL_PX // 2
    y += CELL_PX // 2
    return FOG[y * FOG_PX + x] if 0 <= x < FOG_PX and 0 <= y < FOG_PX else OPAQUE


def _palette() -> framebuf.FrameBuffer:
    """The colour for each `depth << 8 | number`."""
    table = Surface(256, OPAQUE + 1)
    table.shapes.fill(colours.BACKGROUND)
    wood = bytes(WALNUT.colours)
    veil = Sprite((len(WALNUT.colours), 1, bytes([OPAQUE]) * len(WALNUT.colours)), colours.BACKGROUND)
    for depth, row in enumerate(row_views(table)):
        row[: len(wood)] = wood
        veil.y = veil.opacity = depth
        table.draw(veil)
    return framebuf.FrameBuffer(table.pixels, table.width * table.height, 1, framebuf.RGB565)
