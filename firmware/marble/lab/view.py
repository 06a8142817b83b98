"""A board larger than the screen, and the window on it that follows the ball.

The board is painted once and kept as a stream, because `seek` and `readinto` copy a row from any offset
at the speed of C and allocate nothing.
"""

import io

from micropython import const

from marble import colours
from marble.assets import ball as ball_pictures
from marble.assets import pictures
from marble.ball_sprite import BallSprite
from marble.physics import PIXEL_BITS
from marble.screen import HEIGHT, WIDTH
from marble.sprite import Sprite
from marble.status_bar import BAR_HEIGHT
from marble.surface import Surface
from marble.woodwork import WALNUT, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.lab.measures import Course
    from marble.physics import Ball
    from marble.screen import Screen

MIDDLE_X = WIDTH // 2
MIDDLE_Y = (BAR_HEIGHT + HEIGHT) // 2

# How far the ball can stray from the middle before the view follows. A bounce leaves the board still.
_SLACK_X = const(12)
_SLACK_Y = const(6)


class Backdrop:
    """A finished picture, from which a window can be copied into `rows`."""

    def __init__(self, picture: Surface, rows: "list[memoryview]") -> None:
        stream = io.BytesIO(picture.pixels)
        self._seek = stream.seek
        self._read = stream.readinto
        self._stride = 2 * picture.width
        self._rows = rows

    def copy(self, x: int, y: int, first: int, end: int) -> None:
        """Fill these of the rows, from a window with its corner at `x`, `y`."""
        x = 2 * x + (y + first) * self._stride
        while first < end:
            self._seek(x)
            self._read(self._rows[first])
            x += self._stride
            first += 1


def row_views(surface: Surface, top: int = 0) -> "list[memoryview]":
    whole, stride = memoryview(surface.pixels), 2 * surface.width
    return [whole[row * stride : (row + 1) * stride] for row in range(top, surface.height)]


class View:
    """Owns the screen below the status bar. `paint` it once, `open` it when shown, and `follow` each frame."""

    def __init__(self, screen: "Screen", course: "Course") -> None:
        self.screen = screen
        self.course = course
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
        self.aim(MIDDLE_X - (ball.x >> PIXEL_BITS), MIDDLE_Y - (ball.y >> PIXEL_BITS))
        self.ball.roll_to(ball.x, ball.y)
        self.refresh(left != self.ball.left or top != self.ball.top)

    def aim(self, left: int, top: int) -> None:
        """Move the camera, given where it would be with the ball in the middle."""
        self.ball.left = left
        self.ball.top = top

    def refresh(self, scrolled: bool) -> None:
        """Send what has changed. If the screen is stale, put everything on its canvas instead."""
        raise NotImplementedError


class ClearView(View):
    def paint(self) -> "Iterator[None]":
        arena, canvas = self.course.arena, self.screen.canvas
        board = Surface(max(WIDTH, arena.width_px), arena.height_px)
        board.shapes.fill(colours.BACKGROUND)
        self._margin = (board.width - arena.width_px) // 2
        self._leftmost = WIDTH - board.width + self._margin
        self._topmost = HEIGHT - board.height
        yield from Painter(board, arena, WALNUT, self._margin, 0).paint()
        for mark, cell in (self.start, self.course.start), (self.goal, self.course.goal):
            mark.place(self._margin + arena.left_px(cell), arena.top_px(cell))
            board.draw(mark)
        self._backdrop = Backdrop(board, row_views(canvas, BAR_HEIGHT))
        self._pixels = memoryview(canvas.pixels)[2 * WIDTH * BAR_HEIGHT :]

    def open(self) -> None:
        self.screen.sprites.append(self.ball)

    def aim(self, left: int, top: int) -> None:
        ball = self.ball
        ball.left = _clamp(_clamp(ball.left, left - _SLACK_X, left + _SLACK_X), self._leftmost, self._margin)
        ball.top = _clamp(_clamp(ball.top, top - _SLACK_Y, top + _SLACK_Y), self._topmost, BAR_HEIGHT)

    def refresh(self, scrolled: bool) -> None:
        """While the board stands still, the ball is a sprite like any other."""
        if scrolled or self.screen.stale:
            self._copy(0, HEIGHT - BAR_HEIGHT)
            if not self.screen.stale:
                self._send()

    def _send(self) -> None:
        """Straight from the canvas, which has the ball on it for as long as that takes."""
        self.ball.changed = False
        self.screen.canvas.draw(self.ball)
        self.screen.lcd.show(0, BAR_HEIGHT, WIDTH, HEIGHT - BAR_HEIGHT, self._pixels)
        self._copy(max(0, self.ball.y - BAR_HEIGHT), min(self.ball.y + self.ball.height, HEIGHT) - BAR_HEIGHT)

    def _copy(self, first: int, end: int) -> None:
        self._backdrop.copy(self._margin - self.ball.left, BAR_HEIGHT - self.ball.top, first, end)


def _clamp(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value
