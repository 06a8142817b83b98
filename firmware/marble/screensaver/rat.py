"""The rat, which follows a wall of its own and never finds anything."""

from marble.const import const
from marble.screensaver.glide import Glide
from marble.screensaver.round import Move
from mazes import RIGHT, WallFollower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze

_CELL_MS = const(640)
_WEST = const(2)
_NOWHERE = const(0)


class Rat:
    def __init__(self, maze: "Maze") -> None:
        self.last_cell = self.cell = self.next_cell = maze.goal
        self._glide = Glide(_CELL_MS)
        self._walker = WallFollower(maze, maze.goal, _WEST, _NOWHERE, RIGHT)
        self._move = Move(0, 0, 0, RIGHT)
        self._time_ms = 0
        self._go_on()

    def advance(self, elapsed_ms: int) -> None:
        self._time_ms += elapsed_ms
        while self._time_ms >= self._glide.duration_ms:
            self._time_ms -= self._glide.duration_ms
            self._go_on()

    def pose(self) -> Glide:
        self._glide.seek(self._time_ms)
        return self._glide

    def _go_on(self) -> None:
        walker, move = self._walker, self._move
        move.cell, move.heading_in = walker.cell, walker.heading
        walker.step()
        move.heading_out = walker.heading
        self.last_cell, self.cell, self.next_cell = self.cell, move.cell, walker.cell
        self._glide.begin(move)
