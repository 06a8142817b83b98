"""The ST7789P3 LCD and its backlight. Pixels are RGB565, high byte first."""

from struct import pack_into
from time import sleep_ms

from micropython import const

from sticks3 import sender

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import PWM, SPI, Pin

    from sticks3.sender import Pixels

_WAKE = b"\x11"
_INVERT = b"\x21"
_DISPLAY_ON = b"\x29"
_COLUMNS = b"\x2a"
_ROWS = b"\x2b"
_WRITE_PIXELS = b"\x2c"
_ORIENTATION = b"\x36"
_PIXEL_FORMAT = b"\x3a"

_RESET_PULSE_MS = const(10)
_RESET_MS = const(120)
_WAKE_MS = const(120)
_RGB565 = b"\x55"
_BOTH_ENDS = const(0x10001)  # puts a number in both halves of a span

# For each rotation: the orientation byte, and where the glass starts in the controller's larger memory.
_ROTATIONS = ((b"\x00", 52, 40), (b"\x60", 40, 53), (b"\xc0", 53, 40), (b"\xa0", 40, 52))


class Lcd:
    def __init__(self, bus: "SPI", data: "Pin", select: "Pin", reset: "Pin", backlight: "PWM") -> None:
        self._send = bus.write
        self._sender: sender.Sender | None = None
        self._is_sending = False  # The thread may be busy.
        self._data = data
        self._select = select
        self._reset = reset
        self._backlight = backlight
        self._bounds = bytearray(4)
        self._wanted = self._rotation = 1
        self._columns = self._rows = -1  # start << 16 | end, as the controller last heard them

    def start(self, wait_ms: "Callable[[int], None]" = sleep_ms) -> None:
        """Reset and set up in rotation 1. The memory is noise: fill the glass before `turn_on`."""
        self.stop()
        self._reset(0)
        wait_ms(_RESET_PULSE_MS)
        self._reset(1)
        wait_ms(_RESET_MS)
        self._command(_WAKE)
        wait_ms(_WAKE_MS)
        self.set_rotation(1)
        self._turn()
        self._command(_PIXEL_FORMAT, _RGB565)
        self._command(_INVERT)
        if sender.HAS_THREADS:
            self._sender = sender.Sender(self._send)

    def stop(self) -> None:
        """Finish sending, and end the thread. All calls still work afterwards, and send directly."""
        ending = self._sender
        if ending is not None:
            self._sender = None
            ending.stop()
            self._select(1)

    def turn_on(self) -> None:
        self._command(_DISPLAY_ON)

    def set_brightness(self, percent: int) -> None:
        self._backlight.duty_u16(percent * 0xFFFF // 100)

    def set_rotation(self, rotation: int) -> None:
        """Turn what is drawn next: USB at the bottom (0), on the right (1), at the top or on the left."""
        self._wanted = rotation

    def show(self, x: int, y: int, width: int, height: int, pixels: "Pixels") -> None:
        # Passing four arguments on to `begin` would take this call's frame from the heap.
        self._open_window(x * _BOTH_ENDS + width, y * _BOTH_ENDS + height)
        if pixels:
            self._send(pixels)
        self._select(1)

    def begin(self, x: int, y: int, width: int, height: int) -> None:
        """Open a rectangle, to be filled row by row with `write`."""
        self._open_window(x * _BOTH_ENDS + width, y * _BOTH_ENDS + height)

    def write(self, pixels: "Pixels") -> None:
        """Send the next piece. It may still be on its way when this returns, but `pixels` is free."""
        if not pixels:  # SPI.write would raise ValueError
            return
        if self._sender is None:
            self._send(pixels)
        else:
            self._is_sending = True
            self._sender.send(pixels)

    def end(self) -> None:
        """Wait until all is sent, and close the rectangle. Without this, the next drawing call does both."""
        self._wait()
        self._select(1)

    def _wait(self) -> None:
        if self._sender is not None:
            self._sender.wait()
        self._is_sending = False

    def _turn(self) -> None:
        self._rotation = self._wanted
        self._command(_ORIENTATION, _ROTATIONS[self._rotation][0])
        self._columns = self._rows = -1

    def _open_window(self, columns: int, rows: int) -> None:
        """Send the spans that have changed, and leave the controller waiting for pixels."""
        if self._is_sending:
            self._wait()
        if self._wanted != self._rotation:
            self._turn()
        self._select(0)
        if columns != self._columns:
            self._columns = columns
            pack_into(">I", self._bounds, 0, _ROTATIONS[self._rotation][1] * _BOTH_ENDS + columns - 1)
            self._open(_COLUMNS)
            self._send(self._bounds)
        if rows != self._rows:
            self._rows = rows
            pack_into(">I", self._bounds, 0, _ROTATIONS[self._rotation][2] * _BOTH_ENDS + rows - 1)
            self._open(_ROWS)
            self._send(self._bounds)
        self._data(0)  # This is `_open`, without the price of a call in each frame.
        self._send(_WRITE_PIXELS)
        self._data(1)

    def _open(self, command: bytes) -> None:
        self._data(0)
        self._send(command)
        self._data(1)

    def _command(self, command: bytes, data: "Pixels" = b"") -> None:
        self._wait()
        self._select(0)
        self._open(command)
        if data:
            self._send(data)
        self._select(1)
