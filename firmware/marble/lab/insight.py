"""The Insight maze, after Tolman and Honzik (1930). Half of the codes have it upside down.

          +--- middle ---+
          |              v  one-way gate
    start-+---- short ---+---------------goal
          |       ^            ^          |
          |   near block   far block      |
          +------------- long ------------+

What a number gives must never change, since codes rest on it.
"""

import mazes
from marble.lab.experiment import FAR_BLOCK, NEAR_BLOCK
from marble.rules.const import const

# Someone with a map takes these paths after meeting each block.
MAP_CHOICES = {NEAR_BLOCK: "middle", FAR_BLOCK: "long"}

_CELLS = const(19)  # on each side of the board
_SIZE = const(2 * _CELLS + 1)
_CENTRE = const(_CELLS // 2)
_FORK = const(2)  # its column

BAND = (_CELLS, _CELLS)  # the short path goes straight across


class ThreePaths:
    """One such maze. `paths` holds each path's cells. `gate`, `doors` and `blocks` are places of walls.

    The maze has all of those open. Fog hides what is three cells away, so parallel paths are that far
    apart, and each block is at least that far from the fork and from the join.
    """

    def __init__(self, number: int) -> None:
        random = mazes.Random(number)
        side = 2 * random.below(2) - 1
        join = 10 + random.below(2)
        middle, long = side * (3 + random.below(2)), -side * (6 + random.below(3))
        last = _CELLS - 1
        self.paths = {
            "short": _through([(0, 0), (last, 0)]),
            "middle": _through([(0, 0), (_FORK, 0), (_FORK, middle), (join, middle), (join, 0), (last, 0)]),
            "long": _through([(0, 0), (_FORK, 0), (_FORK, long), (last, long), (last, 0)]),
        }
        short = self.paths["short"]
        self.start, self.fork, self.join, self.goal = short[0], short[_FORK], short[join], short[last]
        self.gate = self.join + side * _SIZE
        self.doors = {name: (self.fork + cells[_FORK + 1]) // 2 for name, cells in self.paths.items()}
        self.blocks = {NEAR_BLOCK: short[join - 3] - 1, FAR_BLOCK: short[join + 3] + 1}
        self.maze = mazes.Maze(_SIZE, _SIZE)
        self.maze.set_gaps(1)
        tiles = self.maze.tiles
        for cells in self.paths.values():
            for one, other in zip(cells, cells[1:]):
                tiles[one] = tiles[(one + other) // 2] = tiles[other] = 0


def _through(corners: "list[tuple[int, int]]") -> "list[int]":
    """Return the cells of a path. Each corner is a column, and a row counted down from the centre."""
    places = [(2 * (_CENTRE + row) + 1) * _SIZE + 2 * column + 1 for column, row in corners]
    cells: list[int] = []
    for one, other in zip(places, places[1:]):
        step = 2 if abs(other - one) < _SIZE else 2 * _SIZE
        cells.extend(range(one, other, step if other > one else -step))
    return cells + places[-1:]
