"""This view shows only what is near the ball, in a pool of light.

Its board holds colour numbers in the low byte of each pixel. One `blit` lays the fog's depth in the high
bytes, and another looks the pairs up in a palette, so no loop of ours touches a pixel.
"""

from array import array

import framebuf
from micropython import const

from marble.assets import pictures
from marble.assets.lab import FOG, FOG_PX
from marble.display import colours
from marble.display.scrolling import View, rows_under
from marble.display.sprite import OPAQUE, Sprite
from marble.display.surface import Surface
from marble.display.woodwork import WALNUT, Painter
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.ball_sprite import Marble
    from marble.display.screen import Screen
    from marble.lab.measures import Course

_REACH = FOG_PX // 2
_OFF_THE_BOARD = const(255)
_NO_KEY = const(-1)


class _Mark(Sprite):
    """A mark has its middle at `board_x`, `board_y`, and is drawn while the tile `shown_by` is not 0."""

    board_x = board_y = shown_by = 0  # Tile 0 is a corner of the border, so it is always a wall.


class FogView(View):
    def __init__(self, screen: "Screen", ball: "Marble", course: "Course") -> None:
        super().__init__(screen, ball, FOG_PX, FOG_PX)
        self.course = course
        self._depths = framebuf.FrameBuffer(bytearray(FOG), 1, len(FOG), framebuf.GS8)
        high_bytes = memoryview(self.window.pixels)[1:]
        self._high_bytes = framebuf.FrameBuffer(high_bytes, 1, len(FOG), framebuf.GS8, 2)
        self._marks: list[_Mark] = []
        self.add_mark(pictures.START, course.start)
        self.add_mark(pictures.GOAL, course.goal)

    def add_mark(self, picture: "tuple[int, int, bytes]", place: int, frame: int = 0) -> None:
        """Lay a picture on a cell, or on a wall that can open and shut."""
        row, column = divmod(place, self.course.arena.width)
        mark = _Mark(picture)
        mark.place(0, 0, frame)
        mark.board_x, mark.board_y = (column * PITCH_PX + WALL_PX) // 2, (row * PITCH_PX + WALL_PX) // 2
        mark.shown_by = 0 if row & column & 1 else place
        self._marks.append(mark)

    def paint(self) -> "Iterator[None]":
        """This job paints the board, once."""
        self._palette = _palette()
        yield
        arena = self.course.arena
        board = Surface(arena.width_px + FOG_PX, arena.height_px + FOG_PX)
        board.shapes.fill(_OFF_THE_BOARD)
        yield from Painter(board, arena, array("H", range(len(WALNUT))), _REACH, _REACH).paint()
        self.backdrop.load(board)

    def open(self) -> None:
        """The screen has been cleared for this view, which needs none of its sprites."""

    def refresh(self, scrolled: bool) -> None:
        if self.screen.stale:
            self._compose()
            self.screen.canvas.shapes.blit(self.window.shapes, self.window.left, self.window.top)
        elif scrolled or self.ball.changed:
            self._compose()
            self.send_window()

    def _compose(self) -> None:
        window = self.window
        self.backdrop.copy(
            window.left - self.ball.left + _REACH, window.top - self.ball.top + _REACH, self.window_rows
        )
        self._light(window.shapes)
        self._draw_marks()
        window.draw(self.ball)

    def _light(self, pixels: framebuf.FrameBuffer) -> None:
        self._high_bytes.blit(self._depths, 0, 0)
        pixels.blit(pixels, 0, 0, _NO_KEY, self._palette)

    def _draw_marks(self) -> None:
        for mark in self._marks:
            if self.course.arena.tiles[mark.shown_by]:
                self._draw_mark(mark, self.ball.left + mark.board_x, self.ball.top + mark.board_y)

    def _draw_mark(self, mark: Sprite, x: int, y: int) -> None:
        mark.opacity = OPAQUE - _depth(x - self.window.left, y - self.window.top)
        if mark.opacity:
            mark.x = x - (mark.width >> 1)
            mark.y = y - (mark.height >> 1)
            self.window.draw(mark)


def _depth(x: int, y: int) -> int:
    """Return the depth of the fog at this point of the window."""
    return FOG[y * FOG_PX + x] if 0 <= x < FOG_PX and 0 <= y < FOG_PX else OPAQUE


def _palette() -> framebuf.FrameBuffer:
    """Return the colour for each `depth << 8 | number`."""
    table = Surface(256, OPAQUE + 1)
    table.shapes.fill(colours.BACKGROUND)
    wood = bytes(WALNUT)
    veil = Sprite((len(WALNUT), 1, bytes([OPAQUE]) * len(WALNUT)), colours.BACKGROUND)
    for depth, row in enumerate(rows_under(table, table)):
        row[: len(wood)] = wood
        veil.y = veil.opacity = depth
        table.draw(veil)
    return framebuf.FrameBuffer(table.pixels, table.width * table.height, 1, framebuf.RGB565)
