"""The speaker: I2S, codec and amplifier, started and stopped in the order that makes no pop."""

import select
from time import sleep_ms

from micropython import const

from sticks3.errors import ChipError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    from machine import I2S

    from sticks3.codec import Codec
    from sticks3.power import Power

RATE_HZ = const(32_000)
BLOCK_SAMPLES = const(256)
AMPLIFIER_START_MS = const(40)  # Until then it passes no sound.
RING_BYTES = const(3072)  # six blocks: one plays while five wait


class Speaker:
    """The speaker. `write(buffer, offset, length)` queues signed 16-bit samples at once, and counts bytes.

    It returns how many it took. Write whole blocks: one that is left half full when the ring runs low ends
    in silence.
    """

    def __init__(self, open_stream: "Callable[[], I2S]", codec: "Codec", power: "Power") -> None:
        self._open_stream = open_stream
        self._codec = codec
        self._power = power
        self._stream: I2S | None = None
        self._codec_ready = False
        self.write: Callable[[bytes | bytearray | array[int], int, int], int] = _take_nothing

    def start(self, wait_ms: "Callable[[int], None]" = sleep_ms) -> None:
        """Start I2S and the codec. After a ChipError the amplifier is off, and `write` works as usual."""
        self.stop()
        self._stream = self._open_stream()
        poller = select.poll()
        poller.register(self._stream, select.POLLOUT)
        poller.poll(0)  # one poll makes every later write non-blocking
        self.write = self._stream.write  # type: ignore[assignment]
        self._codec.start(wait_ms)
        self._power.set_amplifier(True)
        self._codec_ready = True

    def set_amplifier(self, on: bool) -> bool:
        """Switch the amplifier, and return whether that worked. It stays off unless the codec is running."""
        if on and not self._codec_ready:
            return False
        try:
            self._power.set_amplifier(on)
        except ChipError:
            return False
        return True

    def stop(self) -> None:
        """Turn the amplifier off, and then I2S: without its clock the codec puts DC on the amplifier."""
        self._codec_ready = False
        if self.set_amplifier(False) and self._stream is not None:
            self.write = _take_nothing
            self._stream.deinit()
            self._stream = None


def _take_nothing(buffer: object, offset: int, length: int) -> int:
    return 0
