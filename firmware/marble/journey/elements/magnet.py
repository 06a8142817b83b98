"""A magnet, set into the floor. It pulls through walls, and holds the ball until a firm tilt frees it."""

from marble.const import const
from marble.journey.element import Element
from marble.physics import PIXEL

FIELD_PX = const(34)
_FIELD = FIELD_PX * PIXEL
_CORE = 4 * PIXEL  # within it the pull eases, so that the ball can settle
_PULL = const(240)
_CAUGHT = ((330, 48), (440, 96))
_QUIET_MS = const(1500)


class Magnet(Element):
    symbols = "M"
    legend = "magnet"
    picture = "magnet"

    def reach(self) -> "list[int]":
        return self.around(2)

    def touch(self) -> None:
        distance = max(_CORE, self.distance())
        if distance < _FIELD:
            self.pull(_PULL * (_FIELD - distance) // _FIELD, distance)
            if distance == _CORE:
                self.stir(_CAUGHT if self.stirred_ms() > _QUIET_MS else self.run.score)

    def traces(self) -> "list[tuple[str, int, int]]":
        return [("field", 0, self.tile)]
