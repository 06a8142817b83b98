"""The rat, which follows a wall of its own and never finds anything."""

from marble.rules.const import const
from marble.screensaver.glide import NO_GOAL, Glide, Move
from mazes import RIGHT, WallFollower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze

_CELL_MS = const(640)
_NORTH = const(3)


class Rat(Glide):
    def __init__(self, maze: "Maze") -> None:
        super().__init__(maze, _CELL_MS)
        self.walker = WallFollower(maze, maze.goal, _NORTH, NO_GOAL, RIGHT)
        self.walker.step()  # so that it comes in through a passage
        self.move = Move()
        self._time_ms = self.duration_ms
        self.advance(0)

    def advance(self, elapsed_ms: int) -> None:
        self._time_ms += elapsed_ms
        while self._time_ms >= self.duration_ms:
            self._time_ms -= self.duration_ms
            self.move.take(self.walker, RIGHT)
            self.begin(self.move, False, False)
        self.seek(self._time_ms)
