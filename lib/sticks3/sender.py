"""A thread that waits for SPI to send one piece, while the program paints the next.

It needs no buffer of its own. ESP-IDF copies a piece out of PSRAM before it sends it, and `SPI.write` lets
no other thread run until then. A second copy would overflow the processor's cache, and lose all the gain.
"""

import sys
from time import sleep_ms

from micropython import const
from uctypes import addressof

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    Pixels = bytes | bytearray | memoryview | array[int]

# Threads must take turns, as they do on the ESP32.
HAS_THREADS = getattr(sys.implementation, "_thread", "") == "GIL"

_TRANSFER_BYTES = const(4092)  # `SPI.write` queues two at first. For only one, the thread gains little.
_PSRAM_START = const(0x3C000000)
_PSRAM_END = const(0x3E000000)


class Sender:
    """The thread, which runs until `stop`.

    Ctrl-C arrives only where bytecode jumps. `_hand_over` has no jump, so the two locks stay in step.
    """

    def __init__(self, write: "Callable[[Pixels], object]") -> None:
        import _thread

        self._write = write
        self._piece: Pixels | None = None  # until the thread begins to write it
        self._is_writing = self._is_stopped = False
        self._error: Exception | None = None
        self._offered, self._taken = _thread.allocate_lock(), _thread.allocate_lock()
        self._offered.acquire()
        self._taken.acquire()
        _thread.start_new_thread(self._serve, ())

    def send(self, pixels: "Pixels") -> None:
        """Send a piece after the last one. Return as soon as the caller may change `pixels`."""
        if (
            type(pixels) is bytearray
            and _TRANSFER_BYTES < len(pixels) <= 2 * _TRANSFER_BYTES
            and _PSRAM_START <= addressof(pixels) < _PSRAM_END
        ):
            self._hand_over(pixels)
            while self._piece is not None:
                sleep_ms(0)  # lets the thread run
        else:
            self.wait()
            self._write(pixels)

    def wait(self) -> None:
        """Return once everything has gone. Raise the error that the bus gave, if it gave one."""
        if self._is_writing or self._piece is not None:
            self._hand_over(None)
        if self._error is not None:
            error, self._error = self._error, None
            raise error

    def stop(self) -> None:
        self._hand_over(None)
        self._is_stopped = True
        self._offered.release()

    def _hand_over(self, piece: "Pixels | None") -> None:
        """Offer a piece, and wait until the thread has finished the one before."""
        self._piece = piece
        self._offered.release()
        self._taken.acquire()

    def _serve(self) -> None:
        while self._offered.acquire() and not self._is_stopped:
            self._taken.release()
            if self._piece is not None:
                # From here to `write` there is no jump, at which the caller could run.
                piece, self._piece, self._is_writing = self._piece, None, True
                try:
                    self._write(piece)
                except Exception as error:
                    self._error = error
                self._is_writing = False
