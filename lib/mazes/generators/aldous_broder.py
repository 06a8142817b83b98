"""Aldous-Broder walks at random, and keeps the passage by which each cell was first entered.

Every perfect maze is equally likely, but only if the walk has no liking for fresh cells.
"""

from mazes.generators import cell_map, moves, random_cell

_DICE = 7  # ways taken from one random number, two bits each

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    is_cell = cell_map(maze)
    around = moves(maze)
    cell = random_cell(maze, random)
    tiles[cell] = 0
    missing = (maze.width // 2) * (maze.height // 2) - 1
    shifts = range(0, 2 * _DICE, 2)
    while True:
        dice = random.below(1 << 2 * _DICE)
        for shift in shifts:
            move = around[dice >> shift & 3]
            if is_cell[cell + move]:
                cell += move
                if tiles[cell]:
                    tiles[cell] = tiles[cell - (move >> 1)] = 0
                    missing -= 1
                    if not missing:
                        yield cell
                        return
                yield cell
