"""The pacer turns real time into whole physics steps, so the ball's speed is the same at any frame rate."""

from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from marble.rules.physics import STEP_MS

_STEP_US = STEP_MS * 1000
_MOST_STEPS = const(12)  # the rest of a longer stall is dropped: the game stood still


class Pacer:
    def __init__(self) -> None:
        self.worst_frame_us = 0  # This is the longest that a frame has worked while `is_timing`.
        self.is_timing = False
        self.restart()

    def restart(self) -> None:
        """The pacer forgets the time since the last frame. The next is due at once."""
        self._due = ticks_us()
        self._began = 0  # when this frame began, counted from `_due`

    def sleep(self, duration_ms: int) -> None:
        """The processor rests. The next frame's steps cover this time too."""
        sleep_ms(duration_ms)
        self._began = ticks_diff(ticks_us(), self._due)

    def wait(self) -> int:
        """The pacer waits until the next step is due, and returns how many are."""
        now = ticks_us()
        late = ticks_diff(now, self._due)
        if self.is_timing and late - self._began > self.worst_frame_us:
            self.worst_frame_us = late - self._began
        if -_STEP_US <= late < 0:
            sleep_us(-late)
            late = 0
        elif not 0 <= late < _MOST_STEPS * _STEP_US:
            self.restart()
            return _MOST_STEPS
        steps = 1 + late // _STEP_US
        self._due = ticks_add(self._due, steps * _STEP_US)
        self._began = late - steps * _STEP_US
        return steps
