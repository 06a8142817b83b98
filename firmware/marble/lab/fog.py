"""A view that shows only what is near the ball, in a pool of light.

Its board holds colour numbers in the low byte of each pixel. One `blit` lays the fog's depth in the high
bytes, and another looks the pairs up in a palette, so no loop of ours touches a pixel.
"""

from array import array

import framebuf
from micropython import const

from marble.assets.lab import FOG, FOG_PX
from marble.display import colours
from marble.display.sprite import OPAQUE, Sprite
from marble.display.surface import Surface
from marble.display.woodwork import WALNUT, BoardColours, Painter
from marble.lab.view import Backdrop, View, rows_under
from marble.rules.physics import CELL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from marble.lab.measures import Course

_REACH = FOG_PX // 2
_OFF_THE_BOARD = const(255)
_NO_KEY = const(-1)


class _Numbered(BoardColours):
    def __init__(self) -> None:
        self.colours = array("H", range(len(WALNUT.colours)))


class FogView(View):
    def __init__(self, screen: "Screen", course: "Course") -> None:
        super().__init__(screen, course, FOG_PX, FOG_PX)
        self._depths = framebuf.FrameBuffer(bytearray(FOG), 1, len(FOG), framebuf.GS8)
        high_bytes = memoryview(self.window.pixels)[1:]
        self._high_bytes = framebuf.FrameBuffer(high_bytes, 1, len(FOG), framebuf.GS8, 2)

    def paint(self) -> "Iterator[None]":
        self._palette = _palette()
        yield
        arena = self.course.arena
        board = Surface(arena.width_px + FOG_PX, arena.height_px + FOG_PX)
        board.shapes.fill(_OFF_THE_BOARD)
        yield from Painter(board, arena, _Numbered(), _REACH, _REACH).paint()
        self._backdrop = Backdrop(board)

    def refresh(self, scrolled: bool) -> None:
        if self.screen.stale:
            self._compose()
            self.screen.canvas.shapes.blit(self.window.shapes, self.window.left, self.window.top)
        elif scrolled or self.ball.changed:
            self._compose()
            self.send_window()

    def _compose(self) -> None:
        window = self.window
        x, y = window.left - self.ball.left, window.top - self.ball.top
        self._backdrop.copy(x + _REACH, y + _REACH, self.window_rows)
        self._light(window.shapes)
        self._draw_mark(self.start, self.course.start)
        self._draw_mark(self.goal, self.course.goal)
        window.draw(self.ball)

    def _light(self, pixels: framebuf.FrameBuffer) -> None:
        self._high_bytes.blit(self._depths, 0, 0)
        pixels.blit(pixels, 0, 0, _NO_KEY, self._palette)

    def _draw_mark(self, mark: Sprite, cell: int) -> None:
        mark.x = self.ball.left + self.course.arena.left_px(cell)
        mark.y = self.ball.top + self.course.arena.top_px(cell)
        mark.opacity = OPAQUE - _depth(mark.x - self.window.left, mark.y - self.window.top)
        self.window.draw(mark)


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
    for depth, row in enumerate(rows_under(table, table)):
        row[: len(wood)] = wood
        veil.y = veil.opacity = depth
        table.draw(veil)
    return framebuf.FrameBuffer(table.pixels, table.width * table.height, 1, framebuf.RGB565)
