"""Ice: nothing slows the ball, and a tilt has less grip on it."""

from marble.journey.element import Floor
from marble.rules.const import const

_DRAG = const(1)
_FRICTION = const(2)
_GRIP = const(11)  # of the lean, in 1/16


class Ice(Floor):
    symbols = "/"
    legend = "ice"
    ground = "ice"

    def touch(self) -> None:
        self.ball.drag = _DRAG
        self.ball.friction = _FRICTION
        self.run.push_x = self.run.push_x * _GRIP >> 4
        self.run.push_y = self.run.push_y * _GRIP >> 4
