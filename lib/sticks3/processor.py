"""The ESP32-S3 itself: its clock, and waiting with the core halted."""

import select
from time import sleep_us, ticks_add, ticks_diff, ticks_us

from machine import Timer, freq
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_EARLY_US = const(60)  # Waking takes about this long.
_SHORTEST_HALT_US = const(1200)  # A poll that is woken within its millisecond halts again.

_timer = Timer(0)


class Processor:
    """The processor. Waiting uses `Timer(0)`."""

    def __init__(self) -> None:
        self.halted_us: Any = 0  # It wraps like `ticks_us`.
        self._hertz = self._usual_hertz = freq()
        self._nothing = select.poll()
        self._nothing.ipoll(0)  # Only the first call allocates.

    def set_speed(self, hertz: int) -> None:
        """Run at 80, 160 or 240 MHz. The buses keep their speeds."""
        if hertz != self._hertz:
            self._hertz = hertz
            freq(hertz)

    def wait_until(self, due: "Any") -> None:
        """Halt until this `ticks_us`, and serve USB meanwhile. MicroPython's short sleeps only spin.

        A poll halts until an interrupt, or FreeRTOS's next tick. So if the timer fails, this is 10 ms late.
        """
        left = whole = ticks_diff(due, ticks_us())
        if left > _SHORTEST_HALT_US:
            _wake_after(left - _EARLY_US)
        while left > _SHORTEST_HALT_US:
            self._nothing.ipoll(1)
            left = ticks_diff(due, ticks_us())
        self.halted_us = ticks_add(self.halted_us, whole - left)
        if left > 0:
            sleep_us(left)

    def stop(self) -> None:
        """Go back to the speed at which it started."""
        self.set_speed(self._usual_hertz)


def _wake_after(duration_us: int) -> None:
    """Set the timer. It wakes the core only if it has a callback, and any will do.

    As a method, this would take its frame from the heap.
    """
    _timer.init(mode=Timer.ONE_SHOT, period=duration_us, tick_hz=1_000_000, callback=id)  # type: ignore[call-overload]
