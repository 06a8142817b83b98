"""A bumper: it lights up and kicks the ball away."""

from marble.journey.element import Element
from marble.rules.const import const
from marble.rules.physics import PIXEL, PIXEL_BITS, RADIUS, square_root

_COARSE_BITS = PIXEL_BITS - 6  # lengths are cut to 1/64 pixel before they are squared
_TOUCHING = 6 * PIXEL + RADIUS >> _COARSE_BITS
_KICK = 5 * PIXEL // 8  # the least speed at which the ball leaves
_LIT_MS = const(200)
_BOING = ((523, 24), (1047, 88))


class Bumper(Element):
    symbols = "B"
    legend = "bumper"
    picture = "bumper"
    hazard_px = 12
    animated = True

    def reach(self) -> "list[int]":
        return self.around(self.tile, 2)

    def touch(self) -> None:
        """Kick the ball if it is about to touch, so that the two are never seen to overlap."""
        x = self.ball.x + self.ball.speed_x - self.x >> _COARSE_BITS
        y = self.ball.y + self.ball.speed_y - self.y >> _COARSE_BITS
        if 0 < x * x + y * y < _TOUCHING * _TOUCHING:
            self._kick(x, y, square_root(x * x + y * y))

    def _kick(self, x: int, y: int, distance: int) -> None:
        outwards = (self.ball.speed_x * x + self.ball.speed_y * y) // distance
        if outwards < _KICK:
            outwards = _KICK - outwards - min(0, outwards) // 2
            self.ball.speed_x += x * outwards // distance
            self.ball.speed_y += y * outwards // distance
            self.act(_BOING)

    def look(self) -> int:
        return self.idle_ms() < _LIT_MS
