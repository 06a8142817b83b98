"""In a binary tree, cells open to the north or to the west. The route never turns away from the goal."""

from mazes.generators import toss

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    width = maze.width
    coins = 1
    for row in maze.cell_rows():
        first = row[0]
        is_top = first == maze.start
        for cell in row:
            if coins == 1:
                coins = toss(random)
            # In the very first cell, west is the entrance.
            tiles[cell] = tiles[cell - (1 if is_top or (coins & 1 and cell > first) else width)] = 0
            coins >>= 1
            yield cell
