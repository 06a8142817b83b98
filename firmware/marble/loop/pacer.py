"""The pacer, which turns real time into whole physics steps, and owns waiting and the processor's clock."""

from time import ticks_add, ticks_diff, ticks_us

from micropython import const

from marble.rules.physics import STEP_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sticks3.processor import Processor

_STEP_US = STEP_MS * 1000
_MOST_STEPS = const(12)  # the rest of a longer stall is dropped: the game stood still
_SAVING_HZ = const(160_000_000)
_FULL_HZ = const(240_000_000)


class Pacer:
    def __init__(self, processor: "Processor") -> None:
        self.worst_frame_us = 0  # the longest that a frame has worked while `is_timing`
        self.is_timing = False
        self._processor = processor
        self._due = self._began = self._counted_from = ticks_us()
        self._halted_before = processor.halted_us

    def hurry(self) -> None:
        """Run at full speed for the rest of this frame."""
        self._processor.set_speed(_FULL_HZ)

    def restart(self) -> None:
        """Forget the steps that are overdue, as if the game had stood still."""
        self._began = ticks_us()
        if not 0 < ticks_diff(self._due, self._began) <= _STEP_US:
            self._due = self._began

    def sleep(self, duration_ms: int) -> None:
        """Rest for this long. The next frame's steps cover that time too."""
        self._processor.wait_until(ticks_add(ticks_us(), 1000 * duration_ms))
        self._began = ticks_us()

    def wait(self, full_speed: bool) -> int:
        """Wait until the next step is due, and return how many are."""
        now = ticks_us()
        if self.is_timing and ticks_diff(now, self._began) > self.worst_frame_us:
            self.worst_frame_us = ticks_diff(now, self._began)
        self._processor.set_speed(_FULL_HZ if full_speed else _SAVING_HZ)
        if not -_STEP_US <= ticks_diff(now, self._due) < _MOST_STEPS * _STEP_US:
            self.restart()
            return _MOST_STEPS
        self._processor.wait_until(self._due)
        self._began = now = ticks_us()
        late = ticks_diff(now, self._due)
        steps = 1 + late // _STEP_US if late > 0 else 1
        self._due = ticks_add(self._due, steps * _STEP_US)
        return steps

    def halted_percent(self) -> int:
        """Return the share of the time since the last call that the processor has spent halted."""
        now, halted = ticks_us(), self._processor.halted_us
        percent = ticks_diff(halted, self._halted_before) // (ticks_diff(now, self._counted_from) // 100 or 1)
        self._counted_from, self._halted_before = now, halted
        return percent
