"""The ESP32's clock speed, its timer, and what wakes it from a halt."""

from .clock import LONG_AGO_US, Clock

_TICK_US = 10_000  # FreeRTOS's


class Processor:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.hertz = 240_000_000
        self.halted_us = 0
        self.timer_works = True
        self.alarm_us = LONG_AGO_US

    def halt_us(self, timeout_ms: int) -> int:
        """Return how long a poll halts. Woken before its time is over, it halts again."""
        earliest_us = self._clock.now_us + 1000 * timeout_ms
        end_us = earliest_us + -earliest_us % _TICK_US
        if self.timer_works and earliest_us <= self.alarm_us < end_us:
            end_us = self.alarm_us
        return end_us - self._clock.now_us
