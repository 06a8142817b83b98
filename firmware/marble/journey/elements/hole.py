"""A hole: its rim pulls, and the faster the ball goes, the nearer the middle it can skim."""

from marble.journey.element import Element
from marble.rules.const import const
from marble.rules.physics import PIXEL, length

_RIM = 8 * PIXEL
_SLOW_MOUTH = 11 * PIXEL // 2
_FAST_MOUTH = 5 * PIXEL // 2
_SKIM_STEPS = const(2)  # the mouth shrinks by as far as the ball goes in this many steps
_PULL = const(170)
_FALL = ((784, 64), (659, 64), (523, 72), (392, 88), (294, 200))


class Hole(Element):
    symbols = "O"
    legend = "hole"
    picture = "hole"
    hazard_px = 8

    def touch(self) -> None:
        distance = self.distance()
        if distance >= _RIM:
            return
        speed = length(self.ball.speed_x, self.ball.speed_y)
        if distance < max(_FAST_MOUTH, _SLOW_MOUTH - _SKIM_STEPS * speed):
            self.run.drop(self.x, self.y)
            self.act(_FALL)
        else:
            self.pull(_PULL, distance)
