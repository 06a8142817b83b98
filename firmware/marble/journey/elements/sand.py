"""Sand: it takes a firm tilt to cross, and stops a fast ball within a cell or two."""

from marble.const import const
from marble.journey.element import Element

_DRAG = const(52)
_FRICTION = const(44)


class Sand(Element):
    symbols = ":"
    legend = "sand"
    picture = "sand"
    floor = (0xC8A050, 0xD8B460)

    def touch(self) -> None:
        self.ball.drag = _DRAG
        self.ball.friction = _FRICTION
