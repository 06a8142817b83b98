"""The ST7789P3 and the 135 by 240 pixels of glass in the middle of its 240 by 320 memory."""

import hashlib
from array import array

from .clock import LONG_AGO_US, Clock

_RAIL_US = 100_000
_RESET_PULSE_US = 10_000
_RESET_US = 120_000
_WAKE_US = 120_000

_MIRROR_Y = 0x80
_MIRROR_X = 0x40
_EXCHANGE = 0x20
_BGR = 0x08

_WIDTH = 240
_HEIGHT = 320
_GLASS_X = 186  # the corner that is top left with USB on the right
_GLASS_Y = 40

_NOISE = b"".join(hashlib.sha256(bytes((seed,))).digest() for seed in range(48)) * 100


def _glass(orientation: int) -> tuple[int, int, int]:
    """Return where the glass starts in memory for this orientation, a step right and a step down."""
    up, right = (_HEIGHT, 1) if orientation & _EXCHANGE else (1, _WIDTH)
    x = _WIDTH - 1 - _GLASS_X if orientation & _MIRROR_X else _GLASS_X
    y = _HEIGHT - 1 - _GLASS_Y if orientation & _MIRROR_Y else _GLASS_Y
    return (
        x * up + y * right,
        -right if orientation & _MIRROR_Y else right,
        up if orientation & _MIRROR_X else -up,
    )


class Panel:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.memory = bytearray(_NOISE)
        self.pixels_written = 0
        self._view = memoryview(self.memory)
        self._powered_us: int | None = None
        self._reset_us: int | None = None  # when the reset line went low
        self._deaf_until_us: int | None = None
        self._reset()

    def set_power(self, on: bool) -> None:
        self._powered_us = self._clock.now_us if on else None
        self._deaf_until_us = None  # until a proper reset
        self._reset()

    def leave_running(self) -> None:
        """Leave it as M5GFX does: on, with red and blue swapped twice."""
        self._powered_us = self._deaf_until_us = LONG_AGO_US
        self._awake = self._on = self._inverting = self._rgb565 = self._swaps_colours = True

    def set_reset(self, high: bool) -> None:
        now_us = self._clock.now_us
        if not high and self._reset_us is None:
            self._reset_us = now_us
            self._deaf_until_us = None
            self._reset()
        elif high and self._reset_us is not None:
            settled = self._powered_us is not None and self._reset_us - self._powered_us >= _RAIL_US
            if settled and now_us - self._reset_us >= _RESET_PULSE_US:
                self._deaf_until_us = now_us + _RESET_US
            self._reset_us = None

    def view(self) -> dict[str, int]:
        """Return how to read the glass from `memory`, with USB on the right.

        The pixel `x` to the right and `y` down is the 16-bit item `origin + x * right + y * down`.
        """
        origin, right, down = _glass(self._layout)
        return {
            "origin": origin,
            "right": right,
            "down": down,
            "visible": self._awake and self._on,
            "negative": not self._inverting,
            "bgr": bool(self._orientation & _BGR) != self._swaps_colours,
        }

    def command(self, code: int) -> None:
        now_us = self._clock.now_us
        self._command = 0
        if self._deaf_until_us is None or now_us < self._deaf_until_us:
            return
        self._command = code
        self._parameters = b""
        if code == 0x2C:
            self._cursor = 0
        elif code == 0x01:
            self._reset()
            self._deaf_until_us = now_us + _RESET_US
        elif code in (0x10, 0x11):
            self._awake = code == 0x11
            self._deaf_until_us = now_us + _WAKE_US
        elif code in (0x20, 0x21):
            self._inverting = code == 0x21
        elif code in (0x28, 0x29):
            self._on = code == 0x29

    def data(self, data: memoryview) -> None:
        command = self._command
        if command == 0x2C:
            self._paint(data)
            return
        given = self._parameters = self._parameters + bytes(data)
        if command == 0x2A and len(given) == 4:
            self._left, self._right = given[0] << 8 | given[1], given[2] << 8 | given[3]
        elif command == 0x2B and len(given) == 4:
            self._top, self._bottom = given[0] << 8 | given[1], given[2] << 8 | given[3]
        elif command == 0x36:
            self._orientation = given[0]
        elif command == 0x3A:
            self._rgb565 = given[0] & 0x07 == 0x05
        elif command == 0xC0:
            self._swaps_colours = not given[0] & 0x20

    def _reset(self) -> None:
        self._view[:] = _NOISE
        self._blank = True
        self._awake = self._on = self._inverting = self._rgb565 = self._swaps_colours = False
        self._orientation = self._layout = self._command = self._cursor = self._left = self._top = 0
        self._right, self._bottom = _WIDTH - 1, _HEIGHT - 1
        self._parameters = b""

    def _paint(self, data: memoryview) -> None:
        columns, rows = (_HEIGHT, _WIDTH) if self._orientation & _EXCHANGE else (_WIDTH, _HEIGHT)
        if not (self._rgb565 and self._left <= self._right < columns and self._top <= self._bottom < rows):
            return
        if self._layout != self._orientation:
            self._lay_out()
        self._blank = False
        view, size, stride = self._view, len(data), columns * 2
        line = (self._right - self._left + 1) * 2
        height = self._bottom - self._top + 1
        corner = self._top * stride + self._left * 2
        row, column = self._cursor // line, self._cursor % line
        done = 0
        while done < size:
            count = line - column
            if count > size - done:
                count = size - done
            start = corner + row % height * stride + column  # past its last row, the window starts again
            view[start : start + count] = data[done : done + count]
            done += count
            row += 1
            column = 0
        self._cursor += size
        self.pixels_written += size // 2

    def _lay_out(self) -> None:
        """Move the memory into the present order of writing, so that the glass stays as it is."""
        old, new = _glass(self._layout), _glass(self._orientation)
        self._layout = self._orientation
        if self._blank or old == new:
            return
        # The glass is copied in lines that are unbroken in the new order.
        along, across, length, lines = (1, 2, 240, 135) if self._layout & _EXCHANGE else (2, 1, 135, 240)
        pixels = list(array("H", bytes(self.memory)))  # in MicroPython only a list has slices with a step
        for index in range(lines):
            source, target = old[0] + index * old[across], new[0] + index * new[across]
            line = pixels[source : source + length * old[along] : old[along]]
            if new[along] < 0:
                line.reverse()
                target -= length - 1
            self._view[target * 2 : (target + length) * 2] = bytes(array("H", line))
