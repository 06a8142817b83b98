"""The view of a board that may be larger than the screen, and the camera that follows the ball over it."""

import framebuf
import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.status_bar import BAR_HEIGHT
from marble.display.window import Window
from marble.rules.physics import PIXEL_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.ball_sprite import BallSprite
    from marble.display.screen import Screen
    from marble.display.sprite import Sprite
    from marble.display.surface import Surface
    from marble.display.window import Board
    from marble.rules.physics import Ball
    from marble.viper import object

# How far the ball can stray from the middle before the view follows. A bounce leaves the board still.
_SLACK_X = const(12)
_SLACK_Y = const(6)

_windows: "dict[tuple[int, int], Window]" = {}  # by size


class ScrollingView:
    """A board with the screen's sprites on it, which must stay inside the window.

    `x`, `y` is the camera: the board's pixel at the window's corner. While the camera moves, the whole window
    is sent in each frame. While it stands still, the board lies on the canvas and only changes are sent.
    """

    def __init__(self, screen: "Screen", top: int = BAR_HEIGHT) -> None:
        self.screen = screen
        self.x = self.y = 0
        self.unsent: Surface | None = None  # a patch that is on the canvas, and not yet on the LCD
        self._top = top
        self._canvas_is_behind = self.lcd_is_behind = self.scrolls = False

    def look_at(self, board: "Board") -> None:
        """Show a board from the next `refresh` on. Call this in the scene's `draw`."""
        size = width, height = min(board.width, WIDTH), min(board.height, HEIGHT - self._top)
        if size not in _windows:
            _windows[size] = Window(width, height)
        self.window = window = _windows[size]
        window.left, window.top = (WIDTH - width) // 2, (self._top + HEIGHT - height) // 2
        window.look_at(board)
        self.scrolls = size != (board.width, board.height)
        self.unsent = None
        corner = memoryview(self.screen.canvas.pixels)[2 * (window.top * WIDTH + window.left) :]
        self._canvas_part = framebuf.FrameBuffer(corner, width, height, framebuf.RGB565, WIDTH)

    def track(self, ball: "Ball", sprite: "BallSprite") -> None:
        """Move the camera after the ball, and the ball's sprite to its place."""
        window = self.window
        self.x = _pan(self.x, ball.x, _SLACK_X, window.width, window.board.width)
        self.y = _pan(self.y, ball.y, _SLACK_Y, window.height, window.board.height)
        sprite.left, sprite.top = window.left - self.x, window.top - self.y
        sprite.roll_to(ball.x, ball.y)

    def has_moved(self) -> bool:
        """Return whether the camera has moved since the last `refresh`."""
        return self.x != self.window.x or self.y != self.window.y

    def shows(self, sprite: "Sprite") -> bool:
        """Return whether all of the sprite is inside the window."""
        window = self.window
        return (
            0 <= sprite.x - window.left <= window.width - sprite.width
            and 0 <= sprite.y - window.top <= window.height - sprite.height
        )

    def refresh(self) -> bool:
        """Send the window if the camera has moved, and return True. Otherwise put the board on the canvas."""
        if (self.lcd_is_behind or self.has_moved()) and not self.screen.stale:
            self.send_window()
        elif self._canvas_is_behind or self.screen.stale:
            self.fill_canvas()
        return self._canvas_is_behind

    def fill_canvas(self) -> None:
        self.window.slide_to(self.x, self.y)
        self.window.copy_to(self.screen.canvas, self._canvas_part)
        self._canvas_is_behind = self.lcd_is_behind = False

    def show_patch(self, patch: "Surface") -> None:
        """Show a patch at its `left` and `top` on the board. If the board scrolls, lay it there first.

        The patch may then be `unsent`. Send it before it changes, and before the camera moves.
        """
        window = self.window
        if self.scrolls:
            window.renew(patch.left, patch.top, patch.width, patch.height)
        if self._canvas_is_behind:
            self.lcd_is_behind = True
        else:
            self.unsent = patch
            self._canvas_part.blit(patch.shapes, patch.left - window.x, patch.top - window.y)

    @micropython.viper
    def send_unsent(self, patch: object) -> object:
        """Send the patch: as it is, unless a sprite or the window's edge may cut into it."""
        self.unsent = None
        window, screen = self.window, self.screen
        x = int(patch.left) - int(window.x) + int(window.left)
        y = int(patch.top) - int(window.y) + int(window.top)
        width, height = int(patch.width), int(patch.height)
        is_cut = bool(self.scrolls) or bool(screen.stale)
        for sprite in screen.sprites:
            left, top = int(sprite.x), int(sprite.y)
            if left < x + width and top < y + height and int(sprite.opacity):
                is_cut = is_cut or (left + int(sprite.width) > x and top + int(sprite.height) > y)
        if is_cut:
            screen.send(x, y, width, height)
        else:
            screen.lcd.show(x, y, width, height, patch.pixels)

    @micropython.viper
    def send_window(self) -> object:
        """Send the whole window, with the sprites on it."""
        window, sprites = self.window, self.screen.sprites
        window.slide_to(self.x, self.y)
        for sprite in sprites:
            window.draw(sprite)
            sprite.mark_shown()
        window.send(self.screen.lcd)
        x, y = int(window.x) - int(window.left), int(window.y) - int(window.top)
        for sprite in sprites:
            if int(sprite.opacity):
                window.renew(x + int(sprite.x), y + int(sprite.y), sprite.width, sprite.height)
        self._canvas_is_behind = True
        self.lcd_is_behind = False


def _pan(now: int, ball: int, slack: int, view_px: int, board_px: int) -> int:
    """Move the camera as little as possible, on the board, to have the ball within `slack` of the middle."""
    wanted, most = (ball >> PIXEL_BITS) - (view_px >> 1), board_px - view_px
    now = wanted - slack if now < wanted - slack else wanted + slack if now > wanted + slack else now
    return 0 if now < 0 else most if now > most else now
