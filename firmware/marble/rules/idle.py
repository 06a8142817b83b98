"""How long the stick has been left alone."""

from array import array

from marble.rules.const import const

DIM_MS = const(30_000)
SCREENSAVER_MS = const(60_000)
POWER_OFF_MS = const(180_000)

_MOVEMENT = const(330)  # counts: 0.04 g, far above the sensor's noise and below a hand's least tilt
_LONGEST_MS = const(1 << 28)


class Idle:
    def __init__(self, movement: int = _MOVEMENT) -> None:
        """Start counting. A change of more than `movement` counts starts the time again."""
        self._movement = movement
        self.time_ms = 0
        self._rest = array("h", (0, 0, 0))  # the reading at the last movement

    def update(self, elapsed_ms: int, counts: "array[int]") -> None:
        rest, most = self._rest, self._movement
        if not (
            -most <= counts[0] - rest[0] <= most
            and -most <= counts[1] - rest[1] <= most
            and -most <= counts[2] - rest[2] <= most
        ):
            rest[0], rest[1], rest[2] = counts[0], counts[1], counts[2]
            self.time_ms = 0
        elif self.time_ms < _LONGEST_MS:
            self.time_ms += elapsed_ms
