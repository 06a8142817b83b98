"""What a maze from outside must be. Rows and columns count from 0, as everywhere."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from mazes import Maze, rings
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH, check_side

SOLID_ROW = (1 << STANDARD_WIDTH) - 1

# From a place in the maze to its row and column in the user's file.
Locate = Callable[[int], tuple[int, int]]


class MazeError(Exception):
    """A fault in the maze being read. Whoever counts the mazes adds the file and the number."""


def check_size(width: int, height: int) -> None:
    try:
        check_side("width", width)
        check_side("height", height)
    except ValueError as error:
        raise MazeError(f"wrong size: {error}") from None


def from_rows(width: int, height: int, rows: Sequence[int]) -> Maze:
    if len(rows) != height:
        last = f"; the last is row {len(rows) - 1}" if rows else ""
        raise MazeError(f"wrong size: {len(rows)} rows, not {height}{last}")
    check_size(width, height)
    try:
        return checked(Maze.from_rows(width, rows))
    except ValueError as error:
        raise MazeError(str(error)) from None


def standard_mazes(numbers: Sequence[int]) -> Iterator[Maze]:
    """Yield a maze for each 27 rows. If the count is wrong, two borders in a row show where one ends."""
    firsts: Sequence[int] = range(0, len(numbers), STANDARD_HEIGHT)
    if len(numbers) % STANDARD_HEIGHT or not numbers:
        firsts = [0, *(at for at in range(1, len(numbers)) if numbers[at - 1] == numbers[at] == SOLID_ROW)]
    for first, end in zip(firsts, [*firsts[1:], len(numbers)], strict=True):
        yield from_rows(STANDARD_WIDTH, STANDARD_HEIGHT, numbers[first:end])


def stray_openings(maze: Maze) -> list[int]:
    """Return the places where the border is open, other than the two gaps."""
    width, size = maze.width, len(maze.tiles)
    sides = range(width), range(0, size, width), range(width - 1, size, width), range(size - width, size)
    gaps = maze.start - 1, maze.goal + 1
    return sorted({place for place in chain(*sides) if not maze.tiles[place] and place not in gaps})


def checked(maze: Maze, locate: Locate | None = None) -> Maze:
    """Return the maze with its two gaps open, if it is closed elsewhere and can be solved."""

    def name(place: int) -> str:
        row, column = locate(place) if locate else divmod(place, maze.width)
        return f"row {row}, column {column}"

    if strays := stray_openings(maze):
        gaps = f"{name(maze.start - 1)} and {name(maze.goal + 1)}"
        raise MazeError(f"{name(strays[0])} is open at the border; the only gaps are at {gaps}")
    maze.set_gaps(0)
    reached = list(chain.from_iterable(rings(maze, maze.start)))
    if not reached:
        raise MazeError(f"unsolvable: the first cell, at {name(maze.start)}, is a wall")
    if maze.goal not in reached:
        nearest = max(reached, key=lambda cell: sum(divmod(cell, maze.width)))
        raise MazeError(f"unsolvable: from the entrance, no way gets nearer to the exit than {name(nearest)}")
    return maze
