"""Randomised depth-first search walks to any fresh neighbour, and backs up when there is none."""

from mazes.generators import cell_map, moves, random_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    """Yield where the search stands after every move, forward or back. It ends where it began."""
    tiles = maze.tiles
    below = random.below
    fresh = cell_map(maze)
    around = moves(maze)
    choices = [0] * 4
    trail = []
    cell = random_cell(maze, random)
    while True:
        tiles[cell] = fresh[cell] = 0
        yield cell
        count = 0
        for move in around:
            if fresh[cell + move]:
                choices[count] = move
                count += 1
        if count:
            move = choices[below(count) if count > 1 else 0]
            trail.append(cell)
            tiles[cell + (move >> 1)] = 0
            cell += move
        elif trail:
            cell = trail.pop()
        else:
            return
