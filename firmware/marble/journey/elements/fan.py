"""A fan: a solid block that blows along its row or column, as far as the next wall or shut gate."""

from marble.journey.element import Element
from marble.journey.elements.hole import Hole
from marble.journey.level import SHUT
from marble.rules.arena import WALL
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from marble.journey.level_run import LevelRun

FRAMES = const(3)  # of each direction
NO_WIND = const(4)  # the empty frame of the wind's picture, after one for each direction
_FRAME_STEPS = const(12)
_WIND = const(140)
_EAST = (1, 0, -1, 0)
_SOUTH = (0, 1, 0, -1)


class Fan(Element):
    symbols = ">V<^"
    legend = "fan, blowing that way"
    picture = "fan"
    trace = "wind"
    solid = animated = True

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        """Place the fan. The wall just in front of it is its grille, and the wind passes that."""
        super().__init__(run, symbol, tile)
        self._east, self._south = _EAST[self.variant], _SOUTH[self.variant]
        self._blown = 0  # steps
        self._gates_before: dict[int, tuple[int, ...]] = {}  # for each cell in the wind
        tiles, step = run.level.content, run.level.steps[self.variant]
        gates: tuple[int, ...] = ()
        cell = tile + 2 * step
        while 0 < cell < len(run.arena.tiles) and not tiles[cell]:
            self._gates_before[cell] = gates
            if tiles[cell + step] == WALL:
                break
            if tiles[cell + step] == SHUT:
                gates += (cell + step,)
            cell += 2 * step

    @classmethod
    def placed(cls, run: "LevelRun", symbol: str, tiles: "Sequence[int]") -> "Iterator[Element]":
        taken: set[int] = set()
        for tile in tiles:
            fan = cls(run, symbol, tile)
            yield fan
            for cell, gates in fan._gates_before.items():
                if gates:
                    taken = taken or _goal_and_holes(run)
                    if cell not in taken:
                        yield _GatedWind(fan, cell)

    def reach(self) -> "list[int]":
        return list(self._gates_before)

    def blows_on(self, cell: int) -> bool:
        for gate in self._gates_before[cell]:  # noqa: SIM110 (a generator would be allocated)
            if self.run.arena.tiles[gate]:
                return False
        return True

    def touch(self) -> None:
        if self.blows_on(self.ball.cell):
            self.run.push_x += _WIND * self._east
            self.run.push_y += _WIND * self._south
            self._blown += 1

    def look(self) -> int:
        """Turn the blades while the fan blows on the ball."""
        return self.variant * FRAMES + self._blown // _FRAME_STEPS % FRAMES

    def traces(self) -> "list[tuple[int, int]]":
        return [(cell, self.variant) for cell, gates in self._gates_before.items() if not gates]


def _goal_and_holes(run: "LevelRun") -> "set[int]":
    holes = {tile for symbol, tiles in run.level.groups() if symbol == Hole.symbols for tile in tiles}
    return holes | {run.goal}


class _GatedWind(Element):
    """The arrow in a cell behind a gate. It shows only while the wind gets there."""

    picture = Fan.trace
    animated = True

    def __init__(self, fan: Fan, cell: int) -> None:
        super().__init__(fan.run, "", cell)
        self._fan = fan

    def reach(self) -> "Sequence[int]":
        return ()

    def look(self) -> int:
        return self._fan.variant if self._fan.blows_on(self.tile) else NO_WIND
