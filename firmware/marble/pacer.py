"""Turns real time into whole physics steps, so that the ball's speed does not depend on the frame rate."""

from time import sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from marble.physics import STEP_MS

_STEP_US = STEP_MS * 1000
_MOST_STEPS = const(12)  # the rest of a longer stall is dropped: the game stood still


class Pacer:
    def __init__(self) -> None:
        self.worst_frame_us = 0  # the longest that a frame has worked, for the self-test
        self.frames = 0
        self.restart()

    def restart(self) -> None:
        """Forget the time since the last frame."""
        self._began = ticks_us()
        self._due = ticks_add(self._began, _STEP_US)

    def wait(self) -> int:
        """Sleep until the next step is due, and return how many are."""
        now = ticks_us()
        self.worst_frame_us = max(self.worst_frame_us, ticks_diff(now, self._began))
        self.frames = self.frames + 1 & 0xFFFFFF
        late = ticks_diff(now, self._due)
        if -_STEP_US <= late < 0:
            sleep_us(-late)
            self._began, steps = self._due, 1
        elif 0 <= late < _MOST_STEPS * _STEP_US:
            self._began, steps = now, 1 + late // _STEP_US
        else:
            self.restart()
            return _MOST_STEPS
        self._due = ticks_add(self._due, steps * _STEP_US)
        return steps
