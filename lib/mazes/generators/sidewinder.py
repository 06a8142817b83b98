"""Sidewinder cuts each row into runs, and opens one cell of each to the north. The top row is one run."""

from mazes.generators import toss

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    below = random.below
    width = maze.width
    coins = 1
    for row in maze.cell_rows():
        is_top = row[0] == maze.start
        last = row[-1]
        run = 0
        for cell in row:
            tiles[cell] = 0
            run += 1
            if coins == 1:
                coins = toss(random)
            if cell < last and (is_top or coins & 1):
                tiles[cell + 1] = 0
            elif not is_top:
                tiles[cell - width - (2 * below(run) if run > 1 else 0)] = 0
                run = 0
            coins >>= 1
            yield cell
