"""The rat, which follows a wall of its own and never finds anything."""

from marble.rules.const import const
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
    def __init__(self, maze: "Maze", clock_ms: int) -> None:
        self.last_cell = self.cell = self.next_cell = maze.goal
        self._glide = Glide(_CELL_MS)
        self._walker = WallFollower(maze, maze.goal, _WEST, _NOWHERE, RIGHT)
        self._move = Move(0, 0, 0, RIGHT)
        self._clock_ms = self._entered_ms = clock_ms
        self._go_on()

    def run_until(self, clock_ms: int) -> None:
        self._clock_ms = clock_ms
        while clock_ms - self._entered_ms >= self._glide.duration_ms:
            self._entered_ms += self._glide.duration_ms
            self._go_on()

    def pose(self) -> Glide:
        self._glide.seek(self._clock_ms - self._entered_ms)
        return self._glide

    def _go_on(self) -> None:
        walker, move = self._walker, self._move
        move.cell, move.heading_in = walker.cell, walker.heading
        walker.step()
        move.heading_out = walker.heading
        self.last_cell, self.cell, self.next_cell = self.cell, move.cell, walker.cell
        self._glide.begin(move)
