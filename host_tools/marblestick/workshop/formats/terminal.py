"""The default view: each maze in box-drawing characters, above its measures."""

import math
import os
import shutil
from collections.abc import Iterator, Sequence

from marblestick.workshop.formats.text import with_route
from marblestick.workshop.rated_maze import RatedMaze, counted

# By the walls that meet there: 1 north, 2 east, 4 south, 8 west.
POSTS = "▪╵╶╰╷│╭├╴╯─┴╮┤┬┼"
START, GOAL, ROUTE, SOLID = "●", "◎", "•", "█"
COLOURS = {START: "1;34", GOAL: "1;32", ROUTE: "33"}


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    return _page(batch, solve, math.inf).encode()


def display(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    """Show the mazes in a terminal: in colour, and without drawings that are too wide for it."""
    page = _page(batch, solve, shutil.get_terminal_size().columns)
    # The old Windows console sets neither name, and would print the codes.
    if not os.environ.get("NO_COLOR") and {"TERM", "WT_SESSION"} & set(os.environ):
        for mark, colour in COLOURS.items():
            page = page.replace(mark, f"\x1b[{colour}m{mark}\x1b[0m")
    return page.encode()


def _page(batch: Sequence[RatedMaze], solve: bool, columns: float) -> str:
    lines = []
    for rated in batch:
        measures = rated.measures
        lines.append(f"{rated.title}: {rated.origin}")
        if 2 * rated.maze.width - 1 > columns:
            lines.append("It is wider than this terminal: add --out maze.png to see it.")
        else:
            lines += _drawing(rated, solve)
        lines += [
            f"Route: {counted(measures.route_cells, 'cell')}, {counted(measures.bends, 'bend')}, "
            f"{counted(measures.decisions, 'decision')}, {rated.rating}",
            f"In all: {counted(measures.dead_ends, 'dead end')}, {counted(measures.junctions, 'junction')}",
            "",
        ]
    return "\n".join(lines)


def _drawing(rated: RatedMaze, solve: bool) -> Iterator[str]:
    """Draw with two characters a tile, which makes cells about square."""
    maze = rated.maze
    width = maze.width
    tiles = with_route(rated, solve)
    walls = maze.tiles + bytes(width)  # nothing lies above the first row or below the last

    def tile(place: int, row: int, column: int) -> str:
        if not walls[place]:
            mark = START if place == maze.start else GOAL if place == maze.goal else " "
            return (ROUTE if tiles[place] and mark == " " else mark) + " "
        if row % 2:
            return (SOLID if column % 2 else "│") + " "
        east = column < width - 1 and walls[place + 1]
        west = column > 0 and walls[place - 1]
        post = POSTS[walls[place - width] + 2 * east + 4 * walls[place + width] + 8 * west]
        return ("─" if column % 2 else post) + ("─" if east else " ")

    for row in range(maze.height):
        yield "".join(tile(row * width + column, row, column) for column in range(width)).rstrip()
