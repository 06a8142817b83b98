"""Smooth motion through a cell, from the middle of one side to the middle of another."""

from marble.rules.const import const, micropython
from marble.screensaver.round import column_of, row_of
from mazes import RIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.round import Move
    from marble.viper import object

CELL = const(4096)  # lengths are in these parts of a cell
QUARTER = const(256)  # angles are in these parts of a right angle, clockwise from east
ONE = const(4096)  # of a fraction

EAST = (1, 0, -1, 0)  # for each heading
SOUTH = (0, 1, 0, -1)


@micropython.viper
def ease(part: int) -> int:
    """Return a part from 0 to `ONE`, starting and ending gently."""
    return (part * part >> 12) * (3 * ONE - 2 * part) >> 12


def nearest_step(angle: int, steps: int) -> int:
    """Return the nearest of so many steps to a full turn."""
    return (angle * steps + 2 * QUARTER) // (4 * QUARTER) % steps


def centre(index: int) -> int:
    """Return the middle of a column or a row."""
    return index * CELL + CELL // 2


class Glide:
    """A path that keeps half a cell from every wall, with no change of speed at a cell's edge."""

    def __init__(self, cell_ms: int) -> None:
        self._cell_ms = cell_ms
        self.x = self.y = self.angle = 0
        self.duration_ms = 0

    def begin(self, move: "Move", from_rest: bool = False, to_rest: bool = False) -> None:
        self._first_angle = move.heading_in * QUARTER
        self._centre_x, self._centre_y = centre(column_of(move.cell)), centre(row_of(move.cell))
        self._in_x, self._in_y = EAST[move.heading_in], SOUTH[move.heading_in]
        self._out_x, self._out_y = EAST[move.heading_out], SOUTH[move.heading_out]
        self._turn = (move.heading_out - move.heading_in + 1 & 3) - 1
        self.duration_ms = self._cell_ms
        if self._turn == 2:
            self.duration_ms *= 2
            if move.hand == RIGHT:  # the hand stays on the wall
                self._turn = -2
        self._first_pace = self._last_pace = 2  # in halves of the mean
        if from_rest or to_rest:
            self.duration_ms += self.duration_ms // 2
            self._first_pace = 0 if from_rest else 3
            self._last_pace = 0 if to_rest else 3
        self.seek(0)

    @micropython.viper
    def seek(self, time_ms: int) -> object:
        part = int(self._paced(time_ms * ONE // int(self.duration_ms)))
        turn = int(self._turn)
        self.angle = int(self._first_angle) + (turn * QUARTER * int(ease(part)) >> 12)
        # A quadratic Bezier curve about the cell's centre. In a dead end it is stretched to reach that far.
        inward = 0 - ((ONE - part) * (ONE - part) >> 13)
        if turn * turn == 4:
            inward += part * (ONE - part) >> 12
        self._place(inward, part * part >> 13)

    @micropython.viper
    def _paced(self, part: int) -> int:
        """Return the cubic from 0 to `ONE` that has the first and the last pace as its slopes."""
        bend = int(self._first_pace) * (ONE - part) - int(self._last_pace) * part
        return int(ease(part)) + ((part * (ONE - part) >> 12) * bend >> 13)

    @micropython.viper
    def _place(self, inward: int, outward: int) -> object:
        self.x = int(self._centre_x) + inward * int(self._in_x) + outward * int(self._out_x)
        self.y = int(self._centre_y) + inward * int(self._in_y) + outward * int(self._out_y)
