"""A magnet, set into the floor. It pulls through walls, and holds the ball until a firm tilt frees it."""

from marble.arena import PITCH_PX
from marble.const import const
from marble.journey.element import Element
from marble.journey.level import WIDTH
from marble.physics import PIXEL

FIELD_CELLS = const(2)
FIELD_SIDE = const(2 * FIELD_CELLS + 1)
_FIELD = FIELD_CELLS * PITCH_PX * PIXEL
_CORE = 4 * PIXEL  # within it the pull eases, so that the ball can settle
_PULL = const(240)
_CAUGHT = ((330, 48), (440, 96))
_QUIET_MS = const(1500)


class Magnet(Element):
    symbols = "M"
    legend = "magnet"
    picture = "magnet"

    def reach(self) -> "list[int]":
        return self.around(FIELD_CELLS)

    def touch(self) -> None:
        distance = max(_CORE, self.distance())
        if distance < _FIELD:
            self.pull(_PULL * (_FIELD - distance) // _FIELD, distance)
            if distance == _CORE:
                self.stir(_CAUGHT if self.stirred_ms() > _QUIET_MS else self.run.score)

    def traces(self) -> "list[tuple[str, int, int]]":
        """The field's picture has a frame for each cell round the magnet, row by row."""
        tiles = self.run.arena.tiles
        corner = self.tile - 2 * FIELD_CELLS * (WIDTH + 1)
        return [
            ("field", (cell - corner) // WIDTH // 2 * FIELD_SIDE + (cell - corner) % WIDTH // 2, cell)
            for cell in self.reach()
            if not tiles[cell]
        ]
