"""A walker's smooth motion through a cell, from the middle of one side to the middle of another."""

from marble.rules.const import const, micropython
from marble.screensaver.space import CELL, EAST, QUARTER, SOUTH, Pose, ease, shortest_turn, x_of, y_of
from mazes import RIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object
    from mazes import Maze
    from mazes.walkers import Walker

NO_GOAL = const(0)  # for a walker that is stopped from outside, or never

_ONE = const(4096)  # Viper needs this constant of `space` in this file.


class Move:
    """A way through `cell`, in with one heading and out with another, with `hand` on the wall."""

    def __init__(self) -> None:
        self.cell = self.heading_in = self.heading_out = self.hand = 0

    def take(self, walker: "Walker", hand: int) -> None:
        """Let the walker take a step, and become that move."""
        self.cell, self.heading_in, self.hand = walker.cell, walker.heading, hand
        walker.step()
        self.heading_out = walker.heading


class Glide(Pose):
    """A path that keeps half a cell from every wall, with no change of speed at a cell's edge."""

    def __init__(self, maze: "Maze", cell_ms: int) -> None:
        super().__init__()
        self._maze = maze
        self._cell_ms = self.duration_ms = cell_ms
        self._centre_x = self._centre_y = 0
        self._from_x = self._from_y = self._to_x = self._to_y = 0  # counted from the centre
        self._first_angle = self._turn = 0
        self._first_pace = self._last_pace = 0  # in halves of the mean
        self._turns_back = False

    def begin(self, move: Move, from_rest: bool, to_rest: bool) -> None:
        self._centre_x, self._centre_y = x_of(self._maze, move.cell), y_of(self._maze, move.cell)
        self._from_x, self._from_y = -EAST[move.heading_in] * CELL // 2, -SOUTH[move.heading_in] * CELL // 2
        self._to_x, self._to_y = EAST[move.heading_out] * CELL // 2, SOUTH[move.heading_out] * CELL // 2
        self._first_angle = move.heading_in * QUARTER
        self._turn = shortest_turn(move.heading_out * QUARTER - self._first_angle)
        self._turns_back = move.heading_out == move.heading_in ^ 2
        if self._turns_back and move.hand != RIGHT:  # It turns away from the hand, which stays on the wall.
            self._turn = 2 * QUARTER
        self.duration_ms = 2 * self._cell_ms if self._turns_back else self._cell_ms
        self._first_pace = self._last_pace = 2
        if from_rest or to_rest:
            self.duration_ms += self.duration_ms // 2
            self._first_pace = 0 if from_rest else 3
            self._last_pace = 0 if to_rest else 3
        self.seek(0)

    def start_from(self, pose: Pose) -> None:
        """Let the move that has just begun start from any pose in its cell."""
        self._from_x, self._from_y = pose.x - self._centre_x, pose.y - self._centre_y
        self._turn = shortest_turn(self._first_angle + self._turn - pose.angle)
        self._first_angle = pose.angle
        self._turns_back = False
        self.seek(0)

    @micropython.viper
    def seek(self, time_ms: int) -> object:
        """Go to a point on a quadratic Bezier curve about the cell's centre."""
        part = int(self._paced(time_ms * _ONE // int(self.duration_ms)))
        self.angle = int(self._first_angle) + (int(self._turn) * int(ease(part)) >> 12)
        behind, ahead = (_ONE - part) * (_ONE - part) >> 12, part * part >> 12
        if self._turns_back:  # The curve is stretched, to reach the centre.
            behind -= part * (_ONE - part) >> 11
        self.x = int(self._centre_x) + (behind * int(self._from_x) + ahead * int(self._to_x) >> 12)
        self.y = int(self._centre_y) + (behind * int(self._from_y) + ahead * int(self._to_y) >> 12)

    @micropython.viper
    def _paced(self, part: int) -> int:
        """Return the cubic from 0 to `ONE` that has the first and the last pace as its slopes."""
        bend = int(self._first_pace) * (_ONE - part) - int(self._last_pace) * part
        paced = int(ease(part)) + ((part * (_ONE - part) >> 12) * bend >> 13)
        return paced if paced > 0 else 0  # Rounding must not put the camera behind the border.
