"""A board that is larger than the screen, and the window on it that follows the ball.

The board is painted once and kept as a stream, because `seek` and `readinto` copy a row from any offset
at the speed of C and allocate nothing.
"""

import io

import framebuf
import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.status_bar import BAR_HEIGHT
from marble.display.surface import Surface
from marble.rules.const import bind
from marble.rules.physics import PIXEL_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.ball_sprite import BallSprite
    from marble.display.screen import Screen
    from marble.display.sprite import Sprite
    from marble.rules.physics import Ball
    from marble.viper import object

_MIDDLE_X = WIDTH // 2
_MIDDLE_Y = (BAR_HEIGHT + HEIGHT + 1) // 2

_TALLEST = HEIGHT - BAR_HEIGHT

# How far the ball can stray from the middle before the view follows. A bounce leaves the board still.
_SLACK_X = const(12)
_SLACK_Y = const(6)


class Backdrop:
    """A backdrop keeps a copy of a picture, and reads or replaces any part of it."""

    def __init__(self) -> None:
        stream = io.BytesIO()
        self._seek, self._read_into, self._write = stream.seek, stream.readinto, stream.write
        self._width = 0

    def reserve(self, pixels: bytearray) -> None:
        """The backdrop takes the memory for a picture of this size now. What it holds stays."""
        self._write(memoryview(pixels)[self._seek(0, 2) :])

    def load(self, picture: Surface) -> None:
        """The picture takes the place of the last one, in the same memory if it fits."""
        self._seek(0)
        self._write(picture.pixels)
        self._width = picture.width

    def copy(self, x: int, y: int, rows: "list[memoryview]") -> None:
        """This fills a list of buffers with the rows that begin at `x`, `y` and below it."""
        self._transfer(self._read_into, x + y * self._width, rows)

    def paste(self, x: int, y: int, rows: "list[memoryview]") -> None:
        """This is the reverse of `copy`."""
        self._transfer(self._write, x + y * self._width, rows)

    @micropython.viper
    def _transfer(self, move: object, pixel: int, rows: object) -> object:
        seek = self._seek
        stride = int(self._width) << 1
        offset = pixel << 1
        for row in rows:
            seek(offset)
            move(row)
            offset += stride


def rows_under(window: Surface, surface: Surface) -> "list[memoryview]":
    """The result is the memory of each row of `surface` that `window` covers."""
    whole = memoryview(surface.pixels)
    first = 2 * ((window.top - surface.top) * surface.width + window.left - surface.left)
    starts = range(first, first + 2 * window.height * surface.width, 2 * surface.width)
    return [whole[start : start + 2 * window.width] for start in starts]


class View:
    """A view is a window below the status bar. Its scene calls `follow` in each frame.

    The `left` and `top` of the ball's sprite, where the board's corner is on the screen, are the camera.
    """

    def __init__(self, screen: "Screen", ball: "BallSprite", width: int, height: int) -> None:
        self.screen = screen
        self.ball = ball
        self.backdrop = Backdrop()
        self.place_window(Surface(width, height))

    def place_window(self, window: Surface) -> None:
        self.window = window
        window.left, window.top = (WIDTH - window.width) // 2, _MIDDLE_Y - (window.height + 1) // 2
        self.window_rows = rows_under(window, window)

    def follow(self, ball: "Ball") -> None:
        self.refresh(self.track(ball))

    def track(self, ball: "Ball") -> bool:
        """This moves the camera and the ball's sprite. The result is whether the board has scrolled."""
        left, top = self.ball.left, self.ball.top
        self.aim(_MIDDLE_X - (ball.x >> PIXEL_BITS), _MIDDLE_Y - (ball.y >> PIXEL_BITS))
        self.ball.roll_to(ball.x, ball.y)
        return left != self.ball.left or top != self.ball.top

    def aim(self, left: int, top: int) -> None:
        """This moves the camera, given where it would be with the ball in the middle."""
        self.ball.left = left
        self.ball.top = top

    def refresh(self, scrolled: bool) -> None:
        """This sends what has changed. If the screen is stale, it puts everything on the canvas instead."""
        raise NotImplementedError

    def send_window(self) -> None:
        window = self.window
        self.screen.lcd.show(window.left, window.top, window.width, window.height, window.pixels)
        self.ball.changed = False


class ScrollingView(View):
    """This view shows a painted board, with the screen's sprites on it. They must stay inside the window.

    While the board stands still it lies on the canvas, and only the sprites that change are sent.
    """

    def __init__(
        self, screen: "Screen", ball: "BallSprite", width: int, smaller: "tuple[int, int] | None" = None
    ) -> None:
        """Sending takes most of a frame, so a board that must scroll may get a `smaller` window."""
        super().__init__(screen, ball, width, _TALLEST)
        self._widest = width
        self._scrolling_size = smaller or (width, _TALLEST)
        self._memory = memoryview(self.window.pixels)
        self._canvas_rows: list[memoryview] = []
        self._canvas_is_behind = self._window_is_behind = self.scrolls = False
        self._leftmost = self._topmost = 0
        # This patch is on the canvas at `_x`, `_y`, and not yet on the LCD.
        self.unsent: Surface | None = None
        self._x = self._y = 0
        bind(self, "paste", "send_unsent", "_has_sprite", "shows", "track", "aim", "refresh")

    def load(self, board: Surface) -> None:
        self.backdrop.load(board)
        width, height = board.width, board.height
        self.scrolls = width > self._widest or height > _TALLEST
        if self.scrolls:
            width, height = min(width, self._scrolling_size[0]), min(height, self._scrolling_size[1])
        if not self._canvas_rows or (width, height) != (self.window.width, self.window.height):
            self._fit_window(width, height)
        self._leftmost = self.window.left + width - board.width
        self._topmost = self.window.top + height - board.height

    def _fit_window(self, width: int, height: int) -> None:
        self.place_window(Surface(width, height, self._memory[: 2 * width * height]))  # type: ignore[arg-type]
        window, canvas = self.window, self.screen.canvas
        self._canvas_rows = rows_under(window, canvas)
        corner = memoryview(canvas.pixels)[2 * (window.top * WIDTH + window.left) :]
        self._canvas_part = framebuf.FrameBuffer(corner, width, height, framebuf.RGB565, WIDTH)

    def shows(self, sprite: "Sprite") -> bool:
        """Whether all of the sprite is inside the window."""
        window = self.window
        return (
            0 <= sprite.x - window.left <= window.width - sprite.width
            and 0 <= sprite.y - window.top <= window.height - sprite.height
        )

    def paste(self, patch: Surface, rows: "list[memoryview]") -> None:
        """This changes a part of the board, at the patch's `left` and `top`. `rows` are the patch's own.

        The patch may then be `unsent`. It must be sent before it changes, and before the camera moves.
        """
        if self.scrolls:  # A board that never scrolls is changed only on the canvas.
            self.backdrop.paste(patch.left, patch.top, rows)
        if self._canvas_is_behind:
            self._window_is_behind = True
        else:
            self.unsent = patch
            self._x, self._y = patch.left + self.ball.left, patch.top + self.ball.top
            self._canvas_part.blit(patch.shapes, self._x - self.window.left, self._y - self.window.top)

    def send_unsent(self, patch: Surface) -> None:
        """A patch that no sprite and no edge of the window cuts into is sent as it is."""
        self.unsent = None
        if self.scrolls or self.screen.stale or self._has_sprite(patch):
            self.screen.send(self._x, self._y, patch.width, patch.height)
        else:
            self.screen.lcd.show(self._x, self._y, patch.width, patch.height, patch.pixels)

    @micropython.viper
    def _has_sprite(self, patch: object) -> bool:
        x, y = int(self._x), int(self._y)
        right, bottom = x + int(patch.width), y + int(patch.height)
        for sprite in self.screen.sprites:
            left, top = int(sprite.x), int(sprite.y)
            if left >= right or top >= bottom or not sprite.opacity:
                continue
            if left + int(sprite.width) > x and top + int(sprite.height) > y:
                return True
        return False

    def aim(self, left: int, top: int) -> None:
        ball = self.ball
        ball.left = _pan(ball.left, left, _SLACK_X, self._leftmost, self.window.left)
        ball.top = _pan(ball.top, top, _SLACK_Y, self._topmost, self.window.top)

    def refresh(self, scrolled: bool) -> None:
        if (scrolled or self._window_is_behind) and not self.screen.stale:
            self._copy(self.window_rows)
            for sprite in self.screen.sprites:
                if sprite.opacity or sprite.changed:
                    self.window.draw(sprite)
                    sprite.mark_shown()
            self.send_window()
            self._canvas_is_behind = True
            self._window_is_behind = False
        elif self._canvas_is_behind or self.screen.stale:
            self.fill_canvas()

    def fill_canvas(self) -> None:
        self._copy(self._canvas_rows)
        self._canvas_is_behind = self._window_is_behind = False

    def _copy(self, rows: "list[memoryview]") -> None:
        self.backdrop.copy(self.window.left - self.ball.left, self.window.top - self.ball.top, rows)


def _pan(now: int, wanted: int, slack: int, low: int, high: int) -> int:
    """The camera makes the least move that brings it within `slack` of `wanted`, and stays on the board."""
    now = wanted - slack if now < wanted - slack else wanted + slack if now > wanted + slack else now
    return low if now < low else high if now > high else now
