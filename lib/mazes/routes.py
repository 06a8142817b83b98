"""Shortest routes, by breadth-first search."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze


def rings(maze: "Maze", source: int) -> "Iterator[list[int]]":
    """Yield the cells 0, 1, 2, ... moves from `source`, a list at a time."""
    blocked = bytearray(maze.tiles)
    ring = [] if blocked[source] else [source]
    blocked[source] = 1
    steps = maze.steps
    while ring:
        yield ring
        reached = []
        for cell in ring:
            for step in steps:
                if not blocked[cell + step]:
                    beyond = cell + step + step
                    if not blocked[beyond]:
                        blocked[beyond] = 1
                        reached.append(beyond)
        ring = reached


def distances(maze: "Maze", source: int) -> "list[int]":
    """Return the moves from `source` to each tile, or -1 unless it is a cell that can be reached."""
    moves = [-1] * len(maze.tiles)
    for distance, ring in enumerate(rings(maze, source)):
        for cell in ring:
            moves[cell] = distance
    return moves


def shortest_route(maze: "Maze", start: "int | None" = None, goal: "int | None" = None) -> "list[int]":
    """Return the cells from `start` to `goal` (by default the maze's own), with both, or else none."""
    moves = distances(maze, maze.goal if goal is None else goal)
    return route_down(maze, moves, maze.start if start is None else start)


def route_down(maze: "Maze", moves: "list[int]", cell: int) -> "list[int]":
    """Return the cells from `cell` to the source. `moves` is what `distances` gives for that source."""
    if moves[cell] < 0:
        return []
    route = [cell]
    for left in range(moves[cell] - 1, -1, -1):
        for step in maze.steps:
            if not maze.tiles[cell + step] and moves[cell + 2 * step] == left:
                cell += 2 * step
                break
        route.append(cell)
    return route
