"""Recursive division clears the floor, then splits each chamber across its length by a wall with a door."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    below = random.below
    width = maze.width
    floor = bytes(width - 2)
    for first in range(maze.start, maze.goal, width):
        tiles[first : first + width - 2] = floor
    chambers = [(maze.start, width // 2, maze.height // 2)]  # top left cell, columns, rows
    while chambers:
        corner, columns, rows = chambers.pop()
        if columns > rows or (columns == rows and below(2)):
            split = 1 + below(columns - 1)
            beyond = corner + 2 * split
            first, along, length = beyond - 1, width, rows
            halves = (beyond, columns - split, rows), (corner, split, rows)
        else:
            split = 1 + below(rows - 1)
            beyond = corner + 2 * split * width
            first, along, length = beyond - width, 1, columns
            halves = (beyond, columns, rows - split), (corner, columns, split)
        for wall in range(first, first + (2 * length - 1) * along, along):
            tiles[wall] = 1
        door = 2 * below(length) * along
        tiles[first + door] = 0
        for half in halves:
            if half[1] > 1 and half[2] > 1:
                chambers.append(half)
        yield beyond + door
