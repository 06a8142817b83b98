"""What the walker leaves on the chart: a line where its hand has been, and then Tremaux's marks."""

from marble.rules.const import micropython
from marble.screensaver.chart import LEFT_HAND, MARKED_ONCE, MARKED_TWICE, RIGHT_HAND
from marble.screensaver.guide import TREMAUX
from marble.screensaver.space import EAST, ONE, SOUTH
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.chart import Chart
    from marble.screensaver.glide import Move


class Trace:
    """A square pen. In each cell it goes past the post at the way in, along the walls, and out."""

    def __init__(self, chart: "Chart", move: "Move") -> None:
        """Make a pen for `move`, which its owner changes before each `begin`."""
        self._chart, self._move, scale = chart, move, chart.scale
        self._pen_px = scale.wall_px + 1 >> 1
        self._side_px = scale.cell_px - scale.wall_px - self._pen_px
        self._post_px = scale.wall_px + self._pen_px >> 1  # from a cell's edge to its corner
        self._x = self._y = 0  # the pen's top left corner
        self._drawn_px = self._length_px = 0

    def begin(self) -> None:
        move = self._move
        walls = (move.heading_in + move.hand - move.heading_out) * move.hand & 3
        self._length_px = 0 if move.hand == TREMAUX else 2 * self._post_px + walls * self._side_px
        self._drawn_px = 0
        self._go_to(move.cell)
        self._shift(move.heading_in, -self._post_px)
        # From there, to the corner that is behind the walker and on the side of its hand.
        beside = move.heading_in + move.hand & 3
        self._x += self._side_px * (EAST[beside] > EAST[move.heading_in])
        self._y += self._side_px * (SOUTH[beside] > SOUTH[move.heading_in])

    def draw_to(self, progress: int) -> None:
        """Draw so much of the move's line, from 0 to `ONE`."""
        while self._drawn_px < self._length_px * progress // ONE:
            self._shift(self._heading(), 1)
            self._drawn_px += 1
            self._dot(self._pen_px, LEFT_HAND if self._move.hand == LEFT else RIGHT_HAND)

    def mark(self, passage: int, times: int) -> None:
        scale = self._chart.scale
        self._go_to(passage)
        middle_px = scale.cell_px // 2 - scale.wall_px
        if self._move.heading_out & 1:
            self._x += middle_px
        else:
            self._y += middle_px
        self._dot(scale.wall_px, MARKED_ONCE if times == 1 else MARKED_TWICE)

    def _heading(self) -> int:
        move = self._move
        if self._drawn_px < self._post_px:
            return move.heading_in
        if self._drawn_px >= self._length_px - self._post_px:
            return move.heading_out
        return move.heading_in - move.hand * ((self._drawn_px - self._post_px) // self._side_px) & 3

    def _go_to(self, tile: int) -> None:
        self._x = self._chart.scale.starts[tile % self._chart.maze.width]
        self._y = self._chart.scale.starts[tile // self._chart.maze.width]

    def _shift(self, heading: int, length_px: int) -> None:
        self._x += EAST[heading] * length_px
        self._y += SOUTH[heading] * length_px

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _dot(self, size_px: int, kind: int) -> None:
        """Ink a square, except where it lies on a wall."""
        chart = self._chart
        scale, maze = chart.scale, chart.maze
        for y in range(self._y, self._y + size_px):
            for x in range(self._x, self._x + size_px):
                if not maze.tiles[scale.tiles[y] * maze.width + scale.tiles[x]]:
                    chart.ink[y * scale.width + x] = kind
        chart.touch(self._move.cell)
