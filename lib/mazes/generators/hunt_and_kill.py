"""Hunt-and-kill walks to fresh cells until it is stuck, then finds the first fresh cell and joins it on."""

from mazes.generators import cell_map, moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    """Walk from the first cell, so that every hunt can go on from where the last one ended."""
    tiles = maze.tiles
    below = random.below
    is_cell = cell_map(maze)
    fresh = cell_map(maze)
    around = moves(maze)
    choices = [0] * 4
    for row in maze.cell_rows():
        for found in row:
            if not fresh[found]:
                continue
            doors = [move for move in around if is_cell[found + move] and not fresh[found + move]]
            if doors:
                tiles[found + (doors[below(len(doors))] >> 1)] = 0
            cell = found
            while True:
                tiles[cell] = fresh[cell] = 0
                yield cell
                count = 0
                for move in around:
                    if fresh[cell + move]:
                        choices[count] = move
                        count += 1
                if not count:
                    break
                move = choices[below(count) if count > 1 else 0]
                tiles[cell + (move >> 1)] = 0
                cell += move
