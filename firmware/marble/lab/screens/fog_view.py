"""The view that shows only what is near the ball, in a pool of light.

Its board holds colour numbers in the low byte of each pixel. One `blit` lays the fog's depth in the high
bytes, and another looks the pairs up in a palette, so no loop of ours touches a pixel.
"""

import io
from array import array

import framebuf
import micropython
from micropython import const

from marble.assets import pictures
from marble.assets.lab import FOG, FOG_PX
from marble.display import colours
from marble.display.screen import HEIGHT, WIDTH
from marble.display.sprite import OPAQUE, Sprite
from marble.display.status_bar import BAR_HEIGHT
from marble.display.surface import Surface
from marble.display.woodwork import WALNUT, Painter
from marble.rules.physics import PITCH_PX, PIXEL_BITS, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.ball_sprite import Marble
    from marble.display.screen import Screen
    from marble.lab.measures import Course
    from marble.rules.physics import Ball
    from marble.viper import object

_MIDDLE_X = WIDTH // 2
_MIDDLE_Y = (BAR_HEIGHT + HEIGHT + 1) // 2
_REACH = FOG_PX // 2
_OFF_THE_BOARD = const(255)
_NO_KEY = const(-1)


class _Mark(Sprite):
    """A picture with its middle at `board_x`, `board_y`. It is drawn while the tile `shown_by` is not 0."""

    board_x = board_y = shown_by = 0  # Tile 0 is a corner of the border, so it is always a wall.


class FogView:
    def __init__(self, screen: "Screen", ball: "Marble", course: "Course") -> None:
        self.screen = screen
        self.ball = ball
        self.course = course
        self.window = window = Surface(FOG_PX, FOG_PX)
        window.left, window.top = (WIDTH - FOG_PX) // 2, _MIDDLE_Y - (FOG_PX + 1) // 2
        self._rows = _rows_of(window)
        self._depths = framebuf.FrameBuffer(bytearray(FOG), 1, len(FOG), framebuf.GS8)
        high_bytes = memoryview(window.pixels)[1:]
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
        """Paint the board, once. This is a job."""
        self._palette = _palette()
        yield
        arena = self.course.arena
        board = Surface(arena.width_px + FOG_PX, arena.height_px + FOG_PX)
        board.shapes.fill(_OFF_THE_BOARD)
        yield from Painter(board, arena, array("H", range(len(WALNUT))), _REACH, _REACH).paint()
        self._stride = board.width
        self._board = io.BytesIO(board.pixels)  # A stream copies a row from any offset at the speed of C.

    def open(self) -> None:
        """Take the screen, which has been cleared. This view needs none of its sprites."""

    def follow(self, ball: "Ball") -> None:
        """Show the fog with the ball in its middle."""
        sprite = self.ball
        left, top = _MIDDLE_X - (ball.x >> PIXEL_BITS), _MIDDLE_Y - (ball.y >> PIXEL_BITS)
        sprite.changed = sprite.changed or left != sprite.left or top != sprite.top
        sprite.left, sprite.top = left, top
        sprite.roll_to(ball.x, ball.y)
        self._refresh(self.window)

    def _refresh(self, window: Surface) -> None:
        if self.screen.stale:
            self._compose()
            self.screen.canvas.shapes.blit(window.shapes, window.left, window.top)
        elif self.ball.changed:
            self._compose()
            self.screen.lcd.show(window.left, window.top, FOG_PX, FOG_PX, window.pixels)
            self.ball.changed = False

    @micropython.viper
    def _copy_rows(self, x: int, y: int) -> object:
        board, stride = self._board, int(self._stride) << 1
        offset = y * stride + (x << 1)
        for row in self._rows:
            board.seek(offset)
            board.readinto(row)
            offset += stride

    def _compose(self) -> None:
        window = self.window
        self._copy_rows(window.left - self.ball.left + _REACH, window.top - self.ball.top + _REACH)
        self._light(window.shapes)
        for mark in self._marks:
            if self.course.arena.tiles[mark.shown_by]:
                self._draw_mark(mark)
        window.draw(self.ball)

    def _light(self, pixels: framebuf.FrameBuffer) -> None:
        self._high_bytes.blit(self._depths, 0, 0)
        pixels.blit(pixels, 0, 0, _NO_KEY, self._palette)

    def _draw_mark(self, mark: _Mark) -> None:
        x, y = self.ball.left + mark.board_x, self.ball.top + mark.board_y
        mark.opacity = OPAQUE - _depth(x - self.window.left, y - self.window.top)
        if mark.opacity:
            mark.x = x - (mark.width >> 1)
            mark.y = y - (mark.height >> 1)
            self.window.draw(mark)


def _rows_of(surface: Surface) -> "list[memoryview]":
    whole, size = memoryview(surface.pixels), 2 * surface.width
    return [whole[start : start + size] for start in range(0, len(whole), size)]


def _depth(x: int, y: int) -> int:
    """Return the depth of the fog at this point of the window."""
    return FOG[y * FOG_PX + x] if 0 <= x < FOG_PX and 0 <= y < FOG_PX else OPAQUE


def _palette() -> framebuf.FrameBuffer:
    """Return the colour for each `depth << 8 | number`."""
    table = Surface(256, OPAQUE + 1)
    table.shapes.fill(colours.BACKGROUND)
    wood = bytes(WALNUT)
    veil = Sprite((len(WALNUT), 1, bytes([OPAQUE]) * len(WALNUT)), colours.BACKGROUND)
    for depth, row in enumerate(_rows_of(table)):
        row[: len(wood)] = wood
        veil.y = veil.opacity = depth
        table.draw(veil)
    return framebuf.FrameBuffer(table.pixels, table.width * table.height, 1, framebuf.RGB565)
