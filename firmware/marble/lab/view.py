"""A board larger than the screen, and the window on it that follows the ball.

The board is painted once and kept as a stream, because `seek` and `readinto` copy a row from any offset
at the speed of C and allocate nothing.
"""

import io

import micropython
from micropython import const

from marble.assets import ball as ball_pictures
from marble.assets import pictures
from marble.display.ball_sprite import BallSprite
from marble.display.screen import HEIGHT, WIDTH
from marble.display.sprite import Sprite
from marble.display.status_bar import BAR_HEIGHT
from marble.display.surface import Surface
from marble.display.woodwork import WALNUT, Painter
from marble.rules.physics import PIXEL_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from marble.lab.measures import Course
    from marble.rules.physics import Ball
    from marble.viper import object

_MIDDLE_X = WIDTH // 2
_MIDDLE_Y = (BAR_HEIGHT + HEIGHT + 1) // 2
_WIDEST = const(224)  # as Classic's board. Sending takes most of a frame, so each column counts.

# How far the ball can stray from the middle before the view follows. A bounce leaves the board still.
_SLACK_X = const(12)
_SLACK_Y = const(6)


class Backdrop:
    """A finished picture, of which any part can be copied."""

    def __init__(self, picture: Surface) -> None:
        self._stream = io.BytesIO(picture.pixels)
        self._seek = self._stream.seek
        self._read_into = self._stream.readinto
        self._width = picture.width

    @micropython.viper
    def copy(self, x: int, y: int, rows: object) -> object:
        """Fill a list of buffers with the rows that begin at `x`, `y` and below it."""
        seek, read_into = self._seek, self._read_into
        stride = int(self._width) << 1
        offset = (x << 1) + y * stride
        for row in rows:
            seek(offset)
            read_into(row)
            offset += stride


def rows_under(window: Surface, surface: Surface) -> "list[memoryview]":
    """The memory of each row of `surface` that `window` covers."""
    whole = memoryview(surface.pixels)
    first = 2 * ((window.top - surface.top) * surface.width + window.left - surface.left)
    starts = range(first, first + 2 * window.height * surface.width, 2 * surface.width)
    return [whole[start : start + 2 * window.width] for start in starts]


class View:
    """A window below the status bar. `paint` it once, `open` it when shown, and `follow` each frame."""

    def __init__(self, screen: "Screen", course: "Course", width: int, height: int) -> None:
        self.screen = screen
        self.course = course
        self.window = window = Surface(width, height)
        window.left, window.top = _MIDDLE_X - width // 2, _MIDDLE_Y - (height + 1) // 2
        self.window_rows = rows_under(window, window)
        # The sprite's `left` and `top`, where the arena's corner is on the screen, are the camera.
        self.ball = BallSprite(ball_pictures.STEEL, 0, 0)
        self.start = Sprite(pictures.START)
        self.goal = Sprite(pictures.GOAL)

    def paint(self) -> "Iterator[None]":
        """Yields often enough for the speaker to be fed."""
        raise NotImplementedError

    def open(self) -> None:
        """The screen has been cleared for it."""

    def follow(self, ball: "Ball") -> None:
        left, top = self.ball.left, self.ball.top
        self.aim(_MIDDLE_X - (ball.x >> PIXEL_BITS), _MIDDLE_Y - (ball.y >> PIXEL_BITS))
        self.ball.roll_to(ball.x, ball.y)
        self.refresh(left != self.ball.left or top != self.ball.top)

    def aim(self, left: int, top: int) -> None:
        """Move the camera, given where it would be with the ball in the middle."""
        self.ball.left = left
        self.ball.top = top

    def refresh(self, scrolled: bool) -> None:
        """Send what has changed. If the screen is stale, put everything on its canvas instead."""
        raise NotImplementedError

    def send_window(self) -> None:
        window = self.window
        self.screen.lcd.show(window.left, window.top, window.width, window.height, window.pixels)
        self.ball.changed = False


class ClearView(View):
    def __init__(self, screen: "Screen", course: "Course") -> None:
        super().__init__(screen, course, min(_WIDEST, course.arena.width_px), HEIGHT - BAR_HEIGHT)
        self._canvas_rows = rows_under(self.window, screen.canvas)
        self._canvas_is_behind = False
        self._leftmost = self.window.left + self.window.width - course.arena.width_px
        self._topmost = HEIGHT - course.arena.height_px

    def paint(self) -> "Iterator[None]":
        arena = self.course.arena
        board = Surface(arena.width_px, arena.height_px)
        yield from Painter(board, arena, WALNUT, 0, 0).paint()
        for mark, cell in (self.start, self.course.start), (self.goal, self.course.goal):
            mark.place(arena.left_px(cell), arena.top_px(cell))
            board.draw(mark)
        self._backdrop = Backdrop(board)

    def open(self) -> None:
        self.screen.sprites.append(self.ball)

    def aim(self, left: int, top: int) -> None:
        ball = self.ball
        ball.left = _pan(ball.left, left, _SLACK_X, self._leftmost, self.window.left)
        ball.top = _pan(ball.top, top, _SLACK_Y, self._topmost, BAR_HEIGHT)

    def refresh(self, scrolled: bool) -> None:
        """While the board stands still it lies on the canvas, and the ball is a sprite like any other."""
        if scrolled and not self.screen.stale:
            self._copy(self.window_rows)
            self.window.draw(self.ball)
            self.send_window()
            self.ball.mark_shown()
            self._canvas_is_behind = True
        elif self._canvas_is_behind or self.screen.stale:
            self._copy(self._canvas_rows)
            self._canvas_is_behind = False

    def _copy(self, rows: "list[memoryview]") -> None:
        self._backdrop.copy(self.window.left - self.ball.left, BAR_HEIGHT - self.ball.top, rows)


def _pan(now: int, wanted: int, slack: int, low: int, high: int) -> int:
    """The least move that brings the camera within `slack` of where it is wanted, kept on the board."""
    now = wanted - slack if now < wanted - slack else wanted + slack if now > wanted + slack else now
    return low if now < low else high if now > high else now
