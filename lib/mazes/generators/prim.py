"""Prim's algorithm joins a random cell of the frontier to a random neighbour inside the maze."""

from mazes.generators import cell_map, moves, random_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    below = random.below
    fresh = cell_map(maze)
    inside = bytearray(len(fresh))
    around = moves(maze)
    choices = [0] * 4
    frontier = [random_cell(maze, random)]
    fresh[frontier[0]] = 0
    while frontier:
        pick = below(len(frontier))
        cell = frontier[pick]
        frontier[pick] = frontier[-1]
        frontier.pop()
        count = 0
        for move in around:
            neighbour = cell + move
            if inside[neighbour]:
                choices[count] = move
                count += 1
            elif fresh[neighbour]:
                fresh[neighbour] = 0
                frontier.append(neighbour)
        if count:
            tiles[cell + (choices[below(count) if count > 1 else 0] >> 1)] = 0
        tiles[cell] = 0
        inside[cell] = 1
        yield cell
