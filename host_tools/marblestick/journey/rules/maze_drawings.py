"""A maze as a level: one that `marblestick generate` drew, or one that `mazes` has just made."""

from marble.journey.level import HEIGHT, WIDTH
from marblestick.journey.rules.design import GOAL, START, Mistake
from marblestick.journey.rules.frames import Frame, check_cells
from marblestick.journey.rules.style import tidied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from marblestick.journey.rules.frames import Line

_WALLS = "#+-|\u2574\u2575\u2576\u2577"
_FLOORS = " .\u00b7\u2022\u25cf\u25ce"  # with the marks of the route and its ends
_SMALLEST = 5


def rows_of(tiles: "Sequence[Sequence[int]]") -> "list[str]":
    """Return a level's rows for a maze's, in which 1 is wall. It leads from corner to corner."""
    grid = [["#" if tile else " " for tile in row] for row in tiles]
    for row in grid:
        row[0] = row[-1] = "#"
    grid[0] = grid[-1] = ["#"] * len(grid[0])
    grid[1][1], grid[-2][-2] = START, GOAL
    return tidied(["".join(row) for row in grid])


def find(lines: "list[Line]") -> "Frame | None":
    """Return the maze that the lines hold, if any. An upright one that is too narrow is laid on its side."""
    mazes = [maze for maze in map(_maze, _blocks(lines)) if maze]
    if not mazes:
        return None
    if len(mazes) > 1:
        raise Mistake("second_level", line=mazes[1][0][0][0])
    block, indent, step, tiles = mazes[0]
    width, height = len(tiles[0]), len(tiles)
    if max(width, height) < WIDTH or min(width, height) < HEIGHT:
        raise Mistake("small_maze", line=block[0][0], width=width, height=height)
    check_cells(width, height, block[0][0])
    if width < WIDTH:
        return Frame(rows_of(list(zip(*tiles))), lambda y, x: (block[x][0], indent + step * y + 1))
    return Frame(rows_of(tiles), lambda y, x: (block[y][0], indent + step * x + 1))


def _blocks(lines: "list[Line]") -> "list[list[Line]]":
    """Return each run of lines that hold only walls and floor."""
    blocks: list[list[Line]] = [[]]
    for line in lines:
        if all(sign in _WALLS or sign in _FLOORS for sign in line[1]):
            # Not `strip(_WALLS)`: in MicroPython that takes bytes, and would cut a character in two.
            is_border = all(sign in _WALLS for sign in line[1].strip())
            if is_border and blocks[-1] and blocks[-1][-1][1] == line[1]:  # The next maze begins.
                blocks.append([])
            blocks[-1].append(line)
        elif blocks[-1]:
            blocks.append([])
    return [block for block in blocks if len(block) >= _SMALLEST and len(block) % 2]


def _maze(block: "list[Line]") -> "tuple[list[Line], int, int, list[list[bool]]] | None":
    """Return the block, its indent, the characters to a tile and its tiles, if it has a maze's border."""
    top = block[0][1]
    indent, step = len(top) - len(top.lstrip()), 1 if "#" in top else 2
    if any(len(line) != len(top) for _, line in block[:-2] + block[-1:]):  # The goal's line ends early.
        return None
    signs = [list(line + " " * len(top)) for _, line in block]
    tiles = [[row[at] in _WALLS for at in range(indent, len(top), step)] for row in signs]
    gaps = [(y, x) for y, row in enumerate(tiles) for x in (0, -1) if not row[x]]
    has_border = all(tiles[0]) and all(tiles[-1]) and gaps == [(1, 0), (len(tiles) - 2, -1)]
    return (block, indent, step, tiles) if has_border and len(tiles[0]) % 2 else None
