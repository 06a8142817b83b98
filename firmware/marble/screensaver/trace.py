"""What the walker leaves on the plan: a line where its hand has been, and then Tremaux's marks."""

import micropython
from micropython import const

from marble.display.colours import rgb
from marble.screensaver.glide import EAST, ONE, SOUTH, centre
from marble.screensaver.round import NO_TILES, TREMAUX, column_of, row_of
from marble.screensaver.show import WALKING
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.plan import Plan
    from marble.screensaver.round import Move
    from marble.screensaver.show import Show

LEFT_HAND = rgb(0xF8D840)
RIGHT_HAND = rgb(0x50D8F8)
MARKED_ONCE = rgb(0x70E0A0)
MARKED_TWICE = rgb(0xF86078)

_ARM_PX = const(7)  # from the middle of a cell to the middle of the line
_POST_PX = const(3)  # and on from there to the cell's edge
_PEN_PX = const(2)


class Trace:
    def __init__(self, plan: "Plan") -> None:
        self._plan = plan
        self._x = self._y = self._last_x = self._last_y = self._colour = 0  # of the pen
        self._ink_px = 0  # how much further it may draw
        self._marks = bytearray(NO_TILES)
        self._done = self._drawn_px = 0  # whole moves, and the length of the present one

    def restart(self) -> None:
        self._marks[:] = NO_TILES
        self._done = self._drawn_px = 0

    def catch_up(self, show: "Show") -> bool:
        """Return whether it drew."""
        drew = self._done < show.moves_done
        while self._done < show.moves_done:
            self._finish(show, show.round.moves[self._done])
            self._done += 1
            self._drawn_px = 0
        if show.phase == WALKING and show.hand() != TREMAUX:
            return self._follow(show.round.moves[self._done], show.progress()) or drew
        return drew

    def _finish(self, show: "Show", move: "Move") -> None:
        if move.hand != TREMAUX:
            self._follow(move, ONE)
            return
        passage = move.cell + show.round.maze.steps[move.heading_out]
        self._marks[passage] += 1
        self._colour = MARKED_ONCE if self._marks[passage] == 1 else MARKED_TWICE
        self._go_to(move.cell)
        self._shift(move.heading_out, _ARM_PX + _POST_PX)
        self._plan.shapes.fill_rect(self._x - 2, self._y - 2, 4, 4, self._colour)

    def _follow(self, move: "Move", progress: int) -> bool:
        walls = (move.heading_in + move.hand - move.heading_out) * move.hand & 3
        self._ink_px = 2 * (_POST_PX + walls * _ARM_PX) * progress // ONE
        if self._ink_px == self._drawn_px:
            return False
        self._drawn_px = self._ink_px
        self._take_hold(move)
        self._go_round(move, walls)
        return True

    def _take_hold(self, move: "Move") -> None:
        self._colour = LEFT_HAND if move.hand == LEFT else RIGHT_HAND
        self._go_to(move.cell)
        self._shift(move.heading_in, -_ARM_PX - _POST_PX)
        self._shift(move.heading_in + move.hand, _ARM_PX)

    def _go_round(self, move: "Move", walls: int) -> None:
        """Draw the hand's line through a cell: in, along as many of its sides as `walls`, and out."""
        self._draw(move.heading_in, _POST_PX)
        for wall in range(walls):
            self._draw(move.heading_in - move.hand * wall, 2 * _ARM_PX)
        self._draw(move.heading_out, _POST_PX)

    def _go_to(self, cell: int) -> None:
        self._x = self._plan.x_of(centre(column_of(cell)))
        self._y = self._plan.y_of(centre(row_of(cell)))

    def _shift(self, heading: int, length_px: int) -> None:
        self._x += EAST[heading & 3] * length_px
        self._y += SOUTH[heading & 3] * length_px

    def _draw(self, heading: int, length_px: int) -> None:
        length_px = min(length_px, self._ink_px)
        self._ink_px -= length_px
        self._last_x, self._last_y = self._x, self._y
        self._shift(heading, length_px)
        self._join()

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _join(self) -> None:
        width, height = abs(self._x - self._last_x) + _PEN_PX, abs(self._y - self._last_y) + _PEN_PX
        self._plan.shapes.fill_rect(
            min(self._x, self._last_x) - 1, min(self._y, self._last_y) - 1, width, height, self._colour
        )
