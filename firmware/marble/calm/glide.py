"""The glide of the view from one maze to the next."""

from marble.rules.const import const

_FINE_BITS = const(6)  # Speeds are in 1/64 pixel a step.
_GAIN = const(7)
_SLOWEST = const(32)  # a pixel in each frame, so that the glide ends without a crawl
_EASING = const(3)  # It slows to so much speed for each pixel that is left.
_PULL_PX = const(3)  # in a step, which is more than the fastest ball goes


class Glide:
    """A place `x` that gathers speed towards its `target`, and eases into it."""

    def __init__(self, x: int) -> None:
        self.x = self.target = x
        self._speed = self._fine = 0

    def step(self) -> None:
        left = self.target - self.x
        way = 1 if left > 0 else -1
        speed = min(way * self._speed + _GAIN, way * left * _EASING + _SLOWEST)
        self._fine += way * speed
        self.x += self._fine >> _FINE_BITS
        self._fine &= (1 << _FINE_BITS) - 1
        self._speed = way * speed
        if way * (self.target - self.x) <= 0:
            self.x = self.target
            self._speed = self._fine = 0

    def keep_within(self, low: int, high: int) -> None:
        """Be pulled towards the target, so that a fast ball cannot leave the screen. It never jumps."""
        if self.x < low:
            self.x = min(low, self.x + _PULL_PX, max(self.x, self.target))
        elif self.x > high:
            self.x = max(high, self.x - _PULL_PX, min(self.x, self.target))
