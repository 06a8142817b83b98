"""A fan: a solid block that blows along its row or column, as far as the next wall."""

from marble.journey.element import Element
from marble.journey.level import STEPS
from marble.rules.arena import WALL
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

FRAMES = const(3)  # of each direction
_FRAME_STEPS = const(12)
_WIND = const(140)
_EAST = (1, 0, -1, 0)
_SOUTH = (0, 1, 0, -1)


class Fan(Element):
    symbols = ">V<^"
    legend = "fan, blowing that way"
    picture = "fan"
    trace = "wind"
    solid = lively = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self._east, self._south = _EAST[self.variant], _SOUTH[self.variant]
        self._blown = 0  # steps

    def reach(self) -> "list[int]":
        """The wall in front of it is its grille."""
        tiles = self.run.arena.tiles
        step = STEPS[self.variant]
        cells = []
        cell = self.tile + 2 * step
        while 0 < cell < len(tiles) and not tiles[cell]:
            cells.append(cell)
            if tiles[cell + step] == WALL:
                break
            cell += 2 * step
        return cells

    def touch(self) -> None:
        self.run.push_x += _WIND * self._east
        self.run.push_y += _WIND * self._south
        self._blown += 1

    def look(self) -> int:
        """It turns while it blows on the ball."""
        return self.variant * FRAMES + self._blown // _FRAME_STEPS % FRAMES

    def traces(self) -> "list[tuple[int, int]]":
        return [(cell, self.variant) for cell in self.reach()]
