"""Real time as whole physics steps, so that the ball's speed is the same at any frame rate."""

from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from marble.rules.physics import STEP_MS

_STEP_US = STEP_MS * 1000
_MOST_STEPS = const(12)  # the rest of a longer stall is dropped: the game stood still


class Pacer:
    def __init__(self) -> None:
        self.worst_frame_us = 0  # the longest that a frame has worked while `is_timing`
        self.is_timing = False
        self._due = ticks_us()
        self._began = 0  # when this frame began, counted from `_due`

    def restart(self) -> None:
        """Forget the steps that are overdue, as if the game had stood still."""
        if not -_STEP_US <= ticks_diff(ticks_us(), self._due) < 0:
            self._due, self._began = ticks_us(), 0

    def sleep(self, duration_ms: int) -> None:
        """Let the processor rest. The next frame's steps cover this time too."""
        sleep_ms(duration_ms)
        self._began = ticks_diff(ticks_us(), self._due)

    def wait(self) -> int:
        """Wait until the next step is due, and return how many are."""
        due, step_us = self._due, _STEP_US
        late = ticks_diff(ticks_us(), due)
        if late - self._began > self.worst_frame_us and self.is_timing:
            self.worst_frame_us = late - self._began
        if -step_us <= late < 0:
            sleep_us(-late)
            late = 0
        elif not 0 <= late < _MOST_STEPS * step_us:
            self.restart()
            return _MOST_STEPS
        steps = 1 + late // step_us
        self._due = ticks_add(due, steps * step_us)
        self._began = late - steps * step_us
        return steps
