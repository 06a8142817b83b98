"""A maze that the player changes, to try to trap the wall follower."""

from marble.rules.const import const, micropython
from marble.screensaver.guide import TREMAUX
from marble.screensaver.islands import Islands
from marble.screensaver.show import ARRIVED, STUCK, Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.chart import Chart
    from marble.screensaver.round import Round

# How a run ends.
NOT_YET = const(0)
TOUCHES = const(1)  # The smiley touches the wall that the hand holds.
ON_ISLAND = const(2)
NO_WAY = const(3)

# Leans, as `Tilt` gives them. The first, about 6 degrees, moves the cursor, which stops below the second.
_MOVING_LEAN = const(105)
_RESTING_LEAN = const(70)
_REPEAT = 420 * _MOVING_LEAN  # lean times milliseconds, from one step to the next
_FIRST_PAUSE_MS = const(300)  # so that a short tilt is one step


class Trap:
    """The maze, the cursor, and the run that `show` plays. The cursor is on a cell or on an inner wall."""

    def __init__(self, played: "Round", chart: "Chart", hand: int) -> None:
        """Take a round that is furnished, and remove its rocks."""
        played.rocks.clear()
        self.round, self.chart = played, chart
        self.cursor = played.goal
        self._islands = Islands(chart)
        self._held_ms = self._charge = 0
        self.rewind(hand)

    def rewind(self, hand: int) -> None:
        """Put the walker back at the start, and wipe its line."""
        self.show = Show(self.round, self.chart, hand)
        self.chart.ink[:] = bytes(len(self.chart.ink))
        self._islands.paint()

    def ending(self) -> int:
        if self.show.phase == ARRIVED:
            return ON_ISLAND if self.show.guide.hand == TREMAUX else TOUCHES
        return NO_WAY if self.show.phase == STUCK else NOT_YET

    def run(self, elapsed_ms: int) -> None:
        """Advance the show, in steps so short that it stops at its ending."""
        while elapsed_ms > 0 and not self.ending():
            self.show.advance(min(elapsed_ms, 500))
            elapsed_ms -= 500

    def is_on_cell(self) -> bool:
        width = self.round.maze.width
        return self.cursor % width % 2 == 1 and self.cursor // width % 2 == 1

    def edit(self) -> None:
        """Put the smiley in the cursor's cell, or switch the cursor's wall."""
        if self.is_on_cell():
            self.round.goal = self.cursor
        else:
            self.round.maze.tiles[self.cursor] ^= 1
            self._islands.paint()

    def point_at(self, column: int, row: int) -> bool:
        """Move the cursor to that tile if it may go there, and return whether it may."""
        maze = self.round.maze
        if 0 < column < maze.width - 1 and 0 < row < maze.height - 1 and (column | row) & 1:
            self.cursor = row * maze.width + column
            return True
        return False

    def lean(self, right: int, down: int, elapsed_ms: int) -> None:
        """Step at once when a tilt begins. If it lasts, go on stepping, the faster the steeper it is."""
        size = max(abs(right), abs(down))
        if size < (_RESTING_LEAN if self._held_ms else _MOVING_LEAN):
            self._held_ms, self._charge = 0, _REPEAT
            return
        self._held_ms = min(self._held_ms + elapsed_ms + 1, _FIRST_PAUSE_MS)
        if self._held_ms == _FIRST_PAUSE_MS:
            self._charge += size * elapsed_ms
        if self._charge >= _REPEAT:
            self._charge = 0
            if abs(right) == size:
                self._step(right // size, 0)
            else:
                self._step(0, down // size)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _step(self, east: int, south: int) -> None:
        """Move the cursor by one tile, or by two to pass a post."""
        column, row = self.cursor % self.round.maze.width, self.cursor // self.round.maze.width
        if not self.point_at(column + east, row + south):
            self.point_at(column + 2 * east, row + 2 * south)
