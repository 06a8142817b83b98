"""The track of a run: recorded in a fixed space, stored in one flash block, and played back."""

import struct
from array import array

from marble.rules.const import const
from marble.rules.physics import PIXEL_BITS, STEP_MS, TOP_SPEED

FORMAT = const(1)
HEADER = "<BxHI"  # format, steps between samples, the run's milliseconds
_HEADER_BYTES = const(8)
_SAMPLES = const(1000)
LARGEST_FILE = const(_HEADER_BYTES + 4 * _SAMPLES)

_THIN_FROM = const(950)
_THIN_AT_ONCE = const(16)
_FIRST_STRIDE = const(6)
_LONGEST_STRIDE = const(_FIRST_STRIDE << 10)  # 13 hours fit; the rest of a longer run is not recorded
_SAMPLE_SHIFT = PIXEL_BITS - 4  # samples are in 1/16 pixel
_STEP_REACH = TOP_SPEED >> _SAMPLE_SHIFT


class Track:
    """A ball's places over time. When it is full it drops every other sample, so any run fits."""

    def __init__(self) -> None:
        self._points = array("H", bytes(4 * _SAMPLES))  # x, y, x, y ...
        self.x = self.y = 0
        self.clear()

    def clear(self) -> None:
        self.time_ms = 0  # of the finished run; 0 while there is none to play back
        self.due_ms = 0  # before this, `record` has nothing to do
        self._count = self._thinned = 0
        self._stride = _FIRST_STRIDE

    def record(self, time_ms: int, x: int, y: int) -> None:
        """Take a sample if one is due. Until the clock starts, keep one position."""
        if not time_ms:
            self._count = 0
        if time_ms >= self._count * self._stride * STEP_MS:
            self._add(x, y)
            if self._count >= _THIN_FROM and self._stride < _LONGEST_STRIDE:
                self._thin(_THIN_AT_ONCE)
        self.due_ms = self._count * self._stride * STEP_MS if time_ms else 0

    def finish(self, time_ms: int, x: int, y: int) -> None:
        if self._thinned:
            self._thin(_SAMPLES)
        self._add(x, y)
        self.time_ms = time_ms

    def _add(self, x: int, y: int) -> None:
        index = self._count if self._count < _SAMPLES else _SAMPLES - 1
        self._points[2 * index] = x >> _SAMPLE_SHIFT
        self._points[2 * index + 1] = y >> _SAMPLE_SHIFT
        self._count = index + 1

    def _thin(self, most: int) -> None:
        """Move a few more of the samples that stay to the front."""
        points, index = self._points, 2 * self._thinned
        while most and index < self._count:
            points[index] = points[2 * index]
            points[index + 1] = points[2 * index + 1]
            index += 2
            most -= 1
        self._thinned = index >> 1
        if index >= self._count:
            self._count, self._thinned = self._thinned, 0
            self._stride *= 2

    def seek(self, time_ms: int) -> None:
        """Set `x` and `y` to where the ball was at that time."""
        index = time_ms // STEP_MS // self._stride
        if index >= self._count - 1:
            index = self._count - 1
            x = y = 0
        else:
            x = self._points[2 * index + 2] - self._points[2 * index]
            y = self._points[2 * index + 3] - self._points[2 * index + 1]
            reach = self._stride * _STEP_REACH
            if not (-reach <= x <= reach and -reach <= y <= reach):  # it was put there, as after a fall
                x = y = 0
        reach = time_ms // STEP_MS % self._stride
        self.x = (self._points[2 * index] + x * reach // self._stride) << _SAMPLE_SHIFT
        self.y = (self._points[2 * index + 1] + y * reach // self._stride) << _SAMPLE_SHIFT

    def encode(self) -> bytes:
        return (
            struct.pack(HEADER, FORMAT, self._stride, self.time_ms) + bytes(self._points)[: 4 * self._count]
        )

    def decode(self, data: bytes) -> None:
        """Fill the track from a ghost's file. Raise ValueError if `data` is not one."""
        size = len(data) - _HEADER_BYTES
        if not 4 <= size <= 4 * _SAMPLES or size % 4:
            raise ValueError("size")
        version, stride, time_ms = struct.unpack_from(HEADER, data)
        if version != FORMAT or not 0 < stride <= _LONGEST_STRIDE:
            raise ValueError("header")
        self._points[: size // 2] = array("H", data[_HEADER_BYTES:])
        self._count, self._stride, self.time_ms = size // 4, stride, time_ms
