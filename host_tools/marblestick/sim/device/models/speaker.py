"""The ESP32's I2S ring of DMA blocks, and what comes out of the speaker as it turns."""

from .clock import LONG_AGO_US, Clock
from .codec import Codec

BLOCK_BYTES = 512
_SILENCE = bytes(BLOCK_BYTES)
_AMPLIFIER_START_US = 40_000


class Speaker:
    """The ring. Blocks are numbered as they play. Each is written while an earlier one plays, or never."""

    def __init__(self, clock: Clock, codec: Codec) -> None:
        self._clock = clock
        self._codec = codec
        self.running = False
        self.blocking = True
        self.connected = False  # whether the stream reaches the codec in a form it can use
        self.amplified = False
        self._amplified_us = LONG_AGO_US  # when the amplifier has started
        self.gaps = 0
        self.played: list[tuple[int, float, bytes]] = []  # when each block began, its gain, its samples

    def start(self, rate_hz: int, ring_bytes: int) -> None:
        self.running = self.blocking = True
        self._rate_hz = rate_hz
        self._started_us = self._next_us = self._clock.now_us
        self._ring = max(2, ring_bytes // BLOCK_BYTES)
        self._queued: dict[int, bytes] = {}
        self._next = 0  # the first block that has not begun
        self._filling = self._ring  # a block can be written only once it has been sent empty
        self._starved = self._counted = True  # silence before the first sample is no gap
        self._was_audible = self._was_cut = False

    def switch_amplifier(self, on: bool) -> None:
        if on and not self.amplified:
            self._amplified_us = self._clock.now_us + _AMPLIFIER_START_US
        self.amplified = on

    def catch_up(self) -> None:
        """Play every block that has begun by now."""
        while self.running and self._next_us <= self._clock.now_us:
            self._play(self._queued.pop(self._next, b""))
            self._next += 1
            self._next_us = self._started_us + self._next * (BLOCK_BYTES * 500_000 // self._rate_hz)

    def write(self, data: memoryview) -> int:
        taken = self._take(data)
        while self.blocking and taken < len(data):
            self._clock.now_us = self._next_us
            taken += self._take(data[taken:])
        return taken

    def _take(self, data: memoryview) -> int:
        self.catch_up()
        queued = self._queued
        if self._filling <= self._next:
            # The ring has run low. ESP-IDF then abandons a block that is partly written.
            self._filling = self._next + (self._next in queued)
        taken = 0
        while taken < len(data) and self._filling < self._next + self._ring - 1:
            block = queued.get(self._filling, b"")
            piece = data[taken : taken + BLOCK_BYTES - len(block)]
            queued[self._filling] = block = block + piece
            taken += len(piece)
            if len(block) == BLOCK_BYTES:
                self._filling += 1
        return taken

    def _play(self, written: bytes) -> None:
        passes = self.amplified and self._next_us >= self._amplified_us
        gain = self._codec.gain if passes and self.connected else 0.0
        starved = len(written) < BLOCK_BYTES
        block = written + bytes(BLOCK_BYTES - len(written)) if written else _SILENCE
        audible = gain > 0 and block != _SILENCE
        if starved and (written or not self._starved):
            self._counted = False
        if (starved or self._starved) and (audible or self._was_audible) and not self._counted:
            self.gaps += 1
            self._counted = True
        if passes and self._was_cut:  # Sound came before the amplifier had started.
            self.gaps += 1
        self._was_cut = not passes and (self._was_cut or block != _SILENCE)
        self._starved = starved
        self._was_audible = audible
        self.played.append((self._next_us, gain, block))
