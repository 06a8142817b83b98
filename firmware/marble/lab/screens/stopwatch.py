"""A trial's clock. It follows real time, since a frame that stalls drops steps."""

from time import ticks_diff, ticks_ms

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.lab.measures import Attempt

_LONGEST_STOP_MS = const(20_000)  # in one cell. All of a longer stop counts as idle time.


class Stopwatch:
    def __init__(self, attempt: "Attempt") -> None:
        self._attempt = attempt
        self._is_running = self._is_idle = False
        self._read_at = ticks_ms()
        self._time_ms = 0
        self._cells = self._entered_ms = 0  # the cells travelled, and the time when the last was entered

    def pause(self) -> None:
        """Count nothing until the next `read`."""
        self._is_running = False

    def read(self) -> None:
        """Bring the attempt's `time_ms` and `idle_ms` up to date."""
        attempt, now = self._attempt, ticks_ms()
        time_ms = self._time_ms + ticks_diff(now, self._read_at) if self._is_running else attempt.time_ms
        # Once a stop is too long, the clock goes back to its start, and stays there until the next cell.
        if self._cells and (self._is_idle or time_ms - self._entered_ms > _LONGEST_STOP_MS):
            self._is_idle = True
            attempt.idle_ms += time_ms - self._entered_ms
            time_ms = self._entered_ms
        if attempt.path_cells != self._cells:
            self._cells, self._entered_ms, self._is_idle = attempt.path_cells, time_ms, False
        attempt.time_ms = self._time_ms = time_ms
        self._read_at, self._is_running = now, True
