"""The connected pieces of a maze's walls, each with a kind of its own on the chart."""

from marble.rules.const import const, micropython
from marble.screensaver.chart import FIRST_ISLAND, FLOOR, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.chart import Chart

MOST_ISLANDS = const(40)  # one for each inner post of 11 by 5 cells

_WAITING = const(255)  # the kind of a wall that has not been reached


class Islands:
    """A painter of those pieces. An edit allocates nothing, and the pieces it spares keep their kinds."""

    def __init__(self, chart: "Chart") -> None:
        maze = chart.maze
        self._chart = chart
        rows = range(2 * maze.width, len(maze.tiles) - maze.width, 2 * maze.width)
        self._posts = [first + column for first in rows for column in range(2, maze.width - 1, 2)]
        self._kinds_before = bytearray(len(maze.tiles))
        self._stack = [0] * len(maze.tiles)
        self._is_taken = bytearray(FIRST_ISLAND + MOST_ISLANDS)

    def paint(self) -> None:
        """Give the border and all that is joined to it the kind `WALL`, and each other piece another."""
        self._clear()
        self._flood(0, WALL)
        kinds = self._chart.kinds
        for post in self._posts:
            if kinds[post] == _WAITING and not self._is_taken[self._kinds_before[post]]:
                self._flood(post, self._kinds_before[post])
        kind = FIRST_ISLAND
        for post in self._posts:
            if kinds[post] == _WAITING:
                while self._is_taken[kind]:
                    kind += 1
                self._flood(post, kind)
        self._chart.touch_all()

    def _clear(self) -> None:
        kinds = self._chart.kinds
        for tile in range(len(kinds)):
            self._kinds_before[tile] = kinds[tile]
            kinds[tile] = _WAITING if self._chart.maze.tiles[tile] else FLOOR
        for kind in range(len(self._is_taken)):
            self._is_taken[kind] = kind < FIRST_ISLAND

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _flood(self, tile: int, kind: int) -> None:
        """Give a piece its kind. A step off one side comes in at the other, which is the border too."""
        kinds, stack = self._chart.kinds, self._stack
        self._is_taken[kind] = True
        kinds[tile], stack[0], count = kind, tile, 1
        while count:
            count -= 1
            tile = stack[count]
            for step in self._chart.maze.steps:
                if 0 <= tile + step < len(kinds) and kinds[tile + step] == _WAITING:
                    kinds[tile + step], stack[count] = kind, tile + step
                    count += 1
