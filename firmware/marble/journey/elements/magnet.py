"""A magnet, set into the floor. It pulls through walls, and holds the ball until a firm tilt frees it."""

from marble.journey.element import Element
from marble.rules.const import const
from marble.rules.physics import PITCH_PX, PIXEL

_FIELD_CELLS = const(2)
_FIELD = _FIELD_CELLS * PITCH_PX * PIXEL
_CORE = 4 * PIXEL  # within it the pull eases, so that the ball can settle
_PULL = const(240)
_CAUGHT = ((330, 48), (440, 96))
_QUIET_MS = const(1500)


class Magnet(Element):
    symbols = "M"
    legend = "magnet"
    picture = "magnet"
    trace = "field"
    most = 16  # each one in reach costs time in every step

    def reach(self) -> "list[int]":
        return self.around(self.tile, 2 * _FIELD_CELLS)

    def touch(self) -> None:
        distance = self.distance()
        if distance <= _CORE:
            distance = _CORE
            self.act(_CAUGHT if self.idle_ms() > _QUIET_MS else ())
        if distance < _FIELD:
            self.pull(_PULL * (_FIELD - distance) // _FIELD, distance)

    def traces(self) -> "list[tuple[int, int]]":
        """Mark the nine cells around, row by row."""
        width = self.run.arena.width
        corner = self.tile - 2 * width - 2
        return [
            (cell, (cell - corner) // width // 2 * 3 + (cell - corner) % width // 2)
            for cell in self.around(self.tile, 2)
            if not self.run.arena.tiles[cell]
        ]
