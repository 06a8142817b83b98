"""The part of a large board that is in view, in memory that slides along as the view moves.

Pixel `x`, `y` of the board lies at `(y + 1) * width + x`, where `width` is the window's. So the window is
always one run of memory, ready for the LCD, and a move copies only the edges that come into view. The spare
row lets it look past the board's left edge without being filled anew.
"""

from struct import pack_into

import framebuf
import micropython
from micropython import const

from marble.display.screen import HEIGHT, WIDTH
from marble.display.surface import Surface, copy_area

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from marble.viper import object

    class Board(Protocol):
        width: int
        height: int

        def copy_out(self, x: int, y: int, width: int, rows: int, target: Surface, at: int) -> object:
            """Write an area of the board into `target`, from its pixel `at` on."""


_SLIDE_ROWS = const(256)  # After so many the window goes back to the start of its memory, and is filled anew.
_NOWHERE = const(-1000)

_memory = memoryview(bytearray(2 * WIDTH * (_SLIDE_ROWS + HEIGHT)))  # One window is in use at a time.
_row = memoryview(bytearray(2 * WIDTH))
_row_parts = [_row[: 2 * length] for length in range(WIDTH + 1)]


class Window(Surface):
    """A window whose corner is at `x`, `y` on its board."""

    board: "Board"

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, _memory)  # type: ignore[arg-type]
        self._rows = framebuf.FrameBuffer(_memory, width, _SLIDE_ROWS + height, framebuf.RGB565)
        size = 2 * width
        self._middle_format = f"{size * (height - 1)}s"
        self._middles = [_memory[(row + 1) * size : (row + height) * size] for row in range(_SLIDE_ROWS)]

    def look_at(self, board: "Board") -> None:
        """Take a board. The next `slide_to` fills the whole window."""
        self.board = board
        self.x = self.y = _NOWHERE

    @micropython.viper
    def slide_to(self, x: int, y: int) -> object:
        width, height = int(self.width), int(self.height)
        right, down = x - int(self.x), y - int(self.y)
        first = ((y + 1) * width + x) % (_SLIDE_ROWS * width)
        if first != int(self.first) + down * width + right or right <= 0 - width or right >= width:
            right, down = width, 0
        self.x = x
        self.y = y
        self.first = first
        self.renew(x + width - right if right > 0 else x, y, right if right > 0 else 0 - right, height)
        self.renew(x, y + height - down if down > 0 else y, width, down if down > 0 else 0 - down)

    @micropython.viper
    def renew(self, x: int, y: int, width: int, rows: int) -> object:
        """Copy an area of the board again, as far as it is in view."""
        left, top, stride = int(self.x), int(self.y), int(self.width)
        right, bottom = left + stride, top + int(self.height)
        right = x + width if x + width < right else right
        bottom = y + rows if y + rows < bottom else bottom
        x = x if x > left else left
        y = y if y > top else top
        if x < right and y < bottom:
            at = int(self.first) + (y - top) * stride + x - left
            self.board.copy_out(x, y, right - x, bottom - y, self, at)

    @micropython.viper
    def send(self, lcd: object) -> object:
        """Send the window. To slice its run would allocate, so both ends go through a spare row."""
        first, width, height = int(self.first), int(self.width), int(self.height)
        tail = first % width
        lcd.begin(self.left, self.top, width, height)
        copy_area(first, 0, _memory, width, _row, width, width - tail, 1)
        lcd.write(_row_parts[width - tail])
        lcd.write(self._middles[first // width])
        copy_area(first + width * height - tail, 0, _memory, width, _row, width, tail, 1)
        lcd.write(_row_parts[tail])
        lcd.end()

    def copy_to(self, canvas: Surface, part: framebuf.FrameBuffer) -> None:
        """Copy the window to its place on the canvas, which is `part`."""
        if self.width == WIDTH:
            self._copy_run(canvas.pixels)
        else:
            row, column = self.first // self.width, self.first % self.width
            part.blit(self._rows, -column, -row)
            part.blit(self._rows, self.width - column, -row - 1)

    @micropython.viper
    def _copy_run(self, pixels: object) -> object:
        """Copy a window of full width as one run, which takes 3 ms where `blit` takes 12."""
        first, width = int(self.first), int(self.width)
        at = int(self.top) * width
        head, middle = width - first % width, (int(self.height) - 1) * width
        copy_area(first, at, _memory, 0, pixels, 0, head, 1)
        pack_into(self._middle_format, pixels, 2 * (at + head), self._middles[first // width])
        copy_area(first + head + middle, at + head + middle, _memory, 0, pixels, 0, width - head, 1)
