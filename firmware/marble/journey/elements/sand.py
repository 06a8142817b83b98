"""Sand: it takes a firm tilt to cross, and stops a fast ball within a cell or two."""

from marble.journey.element import Floor
from marble.rules.const import const

_DRAG = const(52)
_FRICTION = const(44)


class Sand(Floor):
    symbols = ":"
    legend = "sand"
    ground = "sand"

    def touch(self) -> None:
        self.ball.drag = _DRAG
        self.ball.friction = _FRICTION
