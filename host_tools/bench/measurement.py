"""The figures of one stretch of frames, worked out from when things happened."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

_TILT_STEP_US = 100


@dataclass
class Frame:
    """One frame. Its moments are microseconds on the rig's clock."""

    start: float
    held_bytes: int = 0  # of the heap, at its start
    end: float = 0
    slept_us: float = 0  # halted or spinning
    halted_us: float = 0
    heap_us: float = 0  # spent on collections and on clearing new memory
    sensor_reads: list[float] = field(default_factory=list)
    pixels_end: float | None = None
    pixels: int = 0
    garbage_bytes: int = 0
    heap_frame_bytes: int = 0
    has_game: bool = False

    @property
    def busy_us(self) -> float:
        return self.end - self.start - self.slept_us


@dataclass
class Measurement:
    """A stretch of frames. A figure that nothing was seen for is not a number, and so misses any target."""

    recorded: list[Frame] = field(default_factory=list)
    sound_gaps: int = 0
    flash_writes: int = 0

    @property
    def frames(self) -> int:
        return len(self.recorded)

    @property
    def duration_ms(self) -> float:
        return sum(frame.end - frame.start for frame in self.recorded) / 1000 or math.nan

    @property
    def frame_rate_hz(self) -> float:
        return 1000 * self.frames / self.duration_ms

    @property
    def longest_frame_ms(self) -> float:
        """The longest frame, without its sleep but with any garbage collection."""
        return max((frame.busy_us for frame in self.recorded), default=math.nan) / 1000

    @property
    def halted_percent(self) -> float:
        return sum(frame.halted_us for frame in self.recorded) / 10 / self.duration_ms

    @property
    def longest_sensor_gap_ms(self) -> float:
        reads = (read for frame in self.recorded for read in frame.sensor_reads)
        return max((later - earlier for earlier, later in pairwise(reads)), default=math.nan) / 1000

    @property
    def tilt_to_pixels_ms(self) -> float:
        """The 99th percentile, over every moment at which the stick could be tilted.

        A tilt is seen by the next sensor read, and is out when that frame has sent its last pixel. A frame
        that sends none shows nothing of the delay.
        """
        reads = [(read, frame.pixels_end) for frame in self.recorded for read in frame.sensor_reads]
        delays = sorted(
            delay
            for (missed, _), (seen, sent) in pairwise(reads)
            if sent is not None
            for delay in range(round(sent - missed), round(sent - seen), -_TILT_STEP_US)
        )
        return delays[len(delays) * 99 // 100] / 1000 if delays else math.nan

    @property
    def garbage_bytes(self) -> int:
        return sum(frame.garbage_bytes for frame in self.recorded)

    @property
    def peak_heap_bytes(self) -> float:
        """The most that a frame began with, plus all that it allocated. It needs the rig's `trace_heap`."""
        return max(
            (frame.held_bytes + frame.garbage_bytes for frame in self.recorded if frame.held_bytes),
            default=math.nan,
        )

    @property
    def heap_frame_bytes(self) -> int:
        """The bytes that calls of large bytecode functions take from the heap and hand back."""
        return sum(frame.heap_frame_bytes for frame in self.recorded)
