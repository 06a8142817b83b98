"""The rat, which follows a wall of its own and never finds anything."""

from marble.const import const
from marble.screensaver.glide import Glide
from marble.screensaver.round import Move
from mazes import RIGHT, WallFollower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze

_CELL_MS = const(640)
_NOWHERE = const(0)


class Rat:
    def __init__(self, maze: "Maze") -> None:
        self.pose = Glide(_CELL_MS)
        self._walker = WallFollower(maze, maze.goal, 2, _NOWHERE, RIGHT)
        self._move = Move(0, 0, 0, RIGHT)
        self._time_ms = 0
        self._go_on()

    def advance(self, elapsed_ms: int) -> None:
        self._time_ms += elapsed_ms
        while self._time_ms >= self.pose.duration_ms:
            self._time_ms -= self.pose.duration_ms
            self._go_on()
        self.pose.seek(self._time_ms)

    def _go_on(self) -> None:
        walker, move = self._walker, self._move
        move.cell, move.heading_in = walker.cell, walker.heading
        walker.step()
        move.heading_out = walker.heading
        self.pose.begin(move)
