"""What every kind of gate shares: it stands in place of a wall, opens, and never shuts on the ball."""

from marble.journey.element import HALF_PITCH, Element
from marble.journey.level import EDGE, SHUT
from marble.rules.const import const
from marble.rules.physics import PIXEL, RADIUS, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

FRAMES = const(4)  # from shut to open, or from whole to gone
_FRAME_MS = const(64)
_CLOSING_FRAME_MS = const(160)  # slow enough to be a warning
_CLEAR = RADIUS + WALL_PX * PIXEL // 2  # from a wall's middle to that of a ball which touches it


class Barrier(Element):
    """A gate. For each variant, its picture has `FRAMES` frames lying and then as many upright."""

    stands_on = EDGE
    solid = animated = True
    keys = 0  # the bits of `LevelRun.keys` that it needs

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self._upright = tile // run.arena.width & 1
        self._shut_frame = self._first_frame = (2 * self.variant + self._upright) * FRAMES

    def reset(self) -> None:
        Element.reset(self)
        self.run.arena.tiles[self.tile] = SHUT

    def open(self) -> None:
        if self.run.arena.tiles[self.tile]:
            self.run.arena.tiles[self.tile] = 0
            self.act()

    def try_to_shut(self) -> bool:
        """Shut, unless the ball is in the way. Return whether it is shut now."""
        across, along = self.ball.y - self.y, self.ball.x - self.x
        if self._upright:
            across, along = along, across
        if not (-_CLEAR < across < _CLEAR and -HALF_PITCH < along < HALF_PITCH):
            self.run.arena.tiles[self.tile] = SHUT
        return self.run.arena.tiles[self.tile] != 0

    def look_for(self, left_ms: int) -> int:
        """Return the frame of a barrier that is to stay open for so much longer."""
        if self.run.arena.tiles[self.tile]:
            return self.rest(self._shut_frame)
        frame = fading(self)
        closing = 1 + left_ms // _CLOSING_FRAME_MS if left_ms > 0 else 1
        return self._first_frame + (frame if frame < closing else closing)


def fading(element: Element) -> int:
    """Return the frame of an element that began to open, or to vanish, when it last acted."""
    frame = 1 + element.idle_ms() // _FRAME_MS
    return frame if frame < FRAMES else FRAMES - 1
