"""How a maze looks on paper, for every picture format: strokes with round ends, measured in tiles."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from marblestick.workshop.rated_maze import RatedMaze
from mazes import Maze

PAPER = "#fffdf8"
INK = "#2d3142"
FAINT_INK = "#737889"
ROUTE = "#f08a3c"
START = "#3b7dd8"
GOAL = "#2a9d6a"

Point = tuple[float, float]  # column, row


@dataclass(frozen=True)
class Stroke:
    colour: str
    width: float
    lines: Sequence[Sequence[Point]]  # a line from a point to itself is a dot


def strokes(maze: Maze, route: Sequence[int] = ()) -> list[Stroke]:
    """Return the whole picture, back to front. The marks are at the route's ends, or else at the maze's."""
    ends = (route[0], route[-1]) if route else (maze.start, maze.goal)
    return [Stroke(INK, 0.32, list(walls(maze))), *marks(maze, route, *ends)]


def marks(maze: Maze, route: Sequence[int], start: int, goal: int) -> list[Stroke]:
    """Return the route, under a dot for the start and a ring for the goal."""
    start_dot, goal_dot = ([[point(maze, cell)] * 2] for cell in (start, goal))
    return [
        *([Stroke(ROUTE, 0.5, [_corners(maze, route)])] if route else []),
        Stroke(START, 1.1, start_dot),
        Stroke(GOAL, 1.2, goal_dot),
        Stroke(PAPER, 0.55, goal_dot),
    ]


def point(maze: Maze, place: int) -> Point:
    return place % maze.width, place // maze.width


def _corners(maze: Maze, route: Sequence[int]) -> list[Point]:
    bends = [b for a, b, c in zip(route, route[1:], route[2:], strict=False) if a + c != 2 * b]
    return [point(maze, cell) for cell in (route[0], *bends, route[-1])]


def walls(maze: Maze) -> Iterator[Sequence[Point]]:
    """Yield a line for each straight wall, a dot for a lone post, and a cross for a solid cell."""
    width, tiles = maze.width, maze.tiles
    for row in range(0, maze.height, 2):
        for first, last in _runs(tiles[row * width : (row + 1) * width]):
            post = row * width + first
            if first < last or not (tiles[post - width] or tiles[(post + width) % len(tiles)]):
                yield (first, row), (last, row)
    for column in range(0, width, 2):
        for first, last in _runs(tiles[column::width]):
            if first < last:
                yield (column, first), (column, last)
    for cells in maze.cell_rows():
        for x, y in (point(maze, cell) for cell in cells if tiles[cell]):
            yield (x - 1, y - 1), (x + 1, y + 1)
            yield (x - 1, y + 1), (x + 1, y - 1)


def _runs(line: bytearray) -> Iterator[tuple[int, int]]:
    """Yield the ends of each wall from post to post, even where a drawing left a post out."""
    for run in re.finditer(b"\1+", line):
        yield run.start() & ~1, run.end() & ~1


@dataclass(frozen=True)
class Panel:
    rated: RatedMaze
    corner: Point  # of the maze
    captions: Sequence[tuple[str, Point, float, str]]  # text, the middle of its baseline, size, colour


class Sheet:
    """Mazes in a grid that is about as wide as high, each above its caption."""

    def __init__(self, batch: Sequence[RatedMaze]) -> None:
        width = max(rated.maze.width for rated in batch) - 1
        height = max(rated.maze.height for rated in batch) - 1
        size = max(0.8, max(width, height) / 50)  # of the small print
        notes = [(rated.origin, f"{rated.measures.route_cells:,} cells, {rated.rating}") for rated in batch]
        text_width = 0.5 * size * max(len(line) for note in notes for line in note)
        margin = 2.5 * size
        across, down = max(width, text_width) + margin, height + 6 * size + margin
        rows = max(1, round(math.sqrt(len(batch) * across / down / 1.5)))
        columns = math.ceil(len(batch) / rows)
        self.width = columns * across + margin
        self.height = math.ceil(len(batch) / columns) * down + margin
        self.panels = []
        for index, (rated, note) in enumerate(zip(batch, notes, strict=True)):
            middle = margin / 2 + (index % columns + 0.5) * across
            foot = margin + index // columns * down + height
            captions = [
                (rated.title, (middle, foot + 2.7 * size), 1.35 * size, INK),
                (note[0], (middle, foot + 4.4 * size), size, FAINT_INK),
                (note[1], (middle, foot + 5.8 * size), size, FAINT_INK),
            ]
            corner = middle - (rated.maze.width - 1) / 2, foot - (rated.maze.height - 1)
            self.panels.append(Panel(rated, corner, captions))
