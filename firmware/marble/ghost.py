"""The track of a run: recorded in a fixed space, stored in one flash block, and played back."""

import struct
from array import array

from marble.const import const
from marble.physics import PIXEL_BITS, STEP_MS, TOP_SPEED

FORMAT = const(1)
_HEADER = "<BxHI"  # format, steps between samples, the run's milliseconds
_HEADER_BYTES = const(8)
_SAMPLES = const(1000)
LARGEST_FILE = const(_HEADER_BYTES + 4 * _SAMPLES)

_FIRST_STRIDE = const(6)
_LONGEST_STRIDE = const(_FIRST_STRIDE << 10)  # 13 hours fit; the rest of a longer run is not recorded
_SAMPLE_SHIFT = PIXEL_BITS - 4  # samples are in 1/16 pixel


class Track:
    """When it is full it drops every other sample, so a run of any length fits."""

    def __init__(self) -> None:
        self._points = array("H", bytes(4 * _SAMPLES))  # x, y, x, y ...
        self.x = self.y = 0
        self.clear()

    def clear(self) -> None:
        self.time_ms = 0  # of the finished run; 0 while there is none to play back
        self._count = 0
        self._stride = _FIRST_STRIDE

    def record(self, time_ms: int, x: int, y: int) -> None:
        """Call after each step. Until the clock starts, it keeps only the latest position."""
        if not time_ms:
            self._count = 0
        elif time_ms < self._count * self._stride * STEP_MS:
            return
        if self._count == _SAMPLES and self._stride < _LONGEST_STRIDE:
            self._thin()
        self._add(x, y)

    def finish(self, time_ms: int, x: int, y: int) -> None:
        self._add(x, y)
        self.time_ms = time_ms

    def _add(self, x: int, y: int) -> None:
        index = min(self._count, _SAMPLES - 1)
        self._points[2 * index] = x >> _SAMPLE_SHIFT
        self._points[2 * index + 1] = y >> _SAMPLE_SHIFT
        self._count = index + 1

    def _thin(self) -> None:
        points = self._points
        for index in range(2, _SAMPLES, 2):
            points[index] = points[2 * index]
            points[index + 1] = points[2 * index + 1]
        self._count = _SAMPLES // 2
        self._stride *= 2

    def seek(self, time_ms: int) -> None:
        """Set `x` and `y` to where the ball was at that time."""
        steps = time_ms // STEP_MS
        index = 2 * min(steps // self._stride, self._count - 1)
        part = steps % self._stride if index < 2 * self._count - 2 else 0
        if part and (self._leaps(index) or self._leaps(index + 1)):
            part = 0
        self.x = self._between(index, part)
        self.y = self._between(index + 1, part)

    def _leaps(self, index: int) -> bool:
        """Whether the ball was put somewhere else, as after a fall, and did not roll there."""
        return abs(self._points[index + 2] - self._points[index]) > self._stride * (
            TOP_SPEED >> _SAMPLE_SHIFT
        )

    def _between(self, index: int, part: int) -> int:
        point = self._points[index]
        if part:
            point += (self._points[index + 2] - point) * part // self._stride
        return point << _SAMPLE_SHIFT

    def encode(self) -> bytes:
        return (
            struct.pack(_HEADER, FORMAT, self._stride, self.time_ms) + bytes(self._points)[: 4 * self._count]
        )

    def decode(self, data: bytes) -> None:
        """Raises ValueError if `data` is not a ghost."""
        size = len(data) - _HEADER_BYTES
        if not 4 <= size <= 4 * _SAMPLES or size % 4:
            raise ValueError("size")
        version, stride, time_ms = struct.unpack_from(_HEADER, data)
        if version != FORMAT or not 0 < stride <= _LONGEST_STRIDE:
            raise ValueError("header")
        self._points = array("H", data[_HEADER_BYTES:] + bytes(4 * _SAMPLES - size))
        self._count, self._stride, self.time_ms = size // 4, stride, time_ms
