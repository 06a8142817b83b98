"""Drawings in `#` and spaces. `styles` turns other kinds into these."""

import re
import statistics
from collections.abc import Iterator, Sequence
from itertools import pairwise

from marblestick.errors import UserError
from marblestick.workshop.checks import MazeError, check_size, checked, stray_openings
from marblestick.workshop.rated_maze import RatedMaze
from mazes import Maze
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH

_FOREIGN = re.compile("[^# ]")
_AS_SIGNS = bytes.maketrans(b"\0\1\2", b" #.")
_AS_TILES = bytes.maketrans(b" #", b"\0\1")


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    drawings = []
    for rated in batch:
        drawn, width = with_route(rated, solve).translate(_AS_SIGNS), rated.maze.width
        drawings.append(b"".join(drawn[at : at + width] + b"\n" for at in range(0, len(drawn), width)))
    return b"\n".join(drawings)


def with_route(rated: RatedMaze, solve: bool) -> bytearray:
    """Return the tiles, with 2 all along the route if it is wanted."""
    tiles = bytearray(rated.maze.tiles)
    route = rated.measures.route if solve else []
    for cell, following in zip(route, route[1:] + route[-1:], strict=True):
        tiles[cell] = tiles[(cell + following) // 2] = 2
    return tiles


def recognises(lines: Sequence[str]) -> bool:
    """Return whether there are more lines of wall than a banner has."""
    return sum("#" in line and not _FOREIGN.search(line) for line in lines) > 4


def read(lines: Sequence[str], boxed: bool, for_game: bool, unread: list[int]) -> Iterator[Maze]:
    """Yield the mazes. `boxed` ones have two characters a tile. Add each lone line of wall to `unread`."""
    for first, rows in _drawings(_tile_rows(lines, boxed)):
        if len(rows) == 1:
            unread.append(first)
            continue
        width, height = statistics.mode(map(len, rows)), len(rows)
        check_size(width, height)
        for number, row in enumerate(rows):
            if len(row) > width:
                raise MazeError(f"wrong size: row {number} is {len(row)} tiles wide, and the others {width}")
        drawn = Maze(width, height)
        drawn.tiles[:] = "".join(row.ljust(width) for row in rows).encode().translate(_AS_TILES)
        yield _upright(drawn, for_game)


def _tile_rows(lines: Sequence[str], boxed: bool) -> list[str]:
    """Return each line as one character a tile, with no margin, or empty if it is in no drawing."""
    rows = [""]
    for number, (line, below) in enumerate(pairwise([*lines, ""]), 1):
        foreign = _FOREIGN.search(line)
        width = max(map(len, rows[-2:]))
        if not foreign:
            rows.append(line)
        elif rows[-1] and foreign.start() > width:  # a note beside the drawing
            rows.append(line[:width].rstrip())
        elif _continues(rows[-1], line, below):
            raise UserError(f"line {number} has {foreign[0]!r} in it: draw with # and spaces")
        else:
            rows.append("")
    margin = min(row.index("#") for row in rows if row)
    rows = [row[margin:] for row in rows]
    spaced = all("#" not in row[1::2] for row in rows)
    doubled = all(row[::2] == row[1::2] for row in rows)
    return [row[::2] for row in rows] if spaced or doubled or boxed else rows


def _continues(above: str, line: str, below: str) -> bool:
    """Return whether a line with other characters is a row of the drawing, and no title or banner."""
    if len(line) == len(above) and line.endswith("#"):
        return above != below or " " in above.strip()
    return "#" in line and above.strip().count(" ") > 1 and line.count("#") > 1 and "#" in below


def _drawings(rows: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield each drawing, after the number of its first line. One ends where two borders meet."""
    first, drawing = 0, [""]
    for number, (before, row) in enumerate(pairwise(rows), 1):
        if not row:
            continue
        if _is_border(drawing[-1]) and _is_border(row):
            ends = not before or (len(drawing) % 2 and drawing[-1].count(" ") <= 1 and row.count(" ") <= 1)
        else:  # a stray mark, or a whole drawing above one with a broken top
            whole = drawing[4:] and not before and drawing[-1] == "#" * len(drawing[0])
            ends = whole or drawing[0].count("#") < 2
        if ends:
            if first:
                yield first, drawing
            first, drawing = number, []
        drawing.append(row)
    yield first, drawing


def _is_border(row: str) -> bool:
    """Return whether the row is mostly wall, which a row of cells never is."""
    return len(row) > 2 and row.count(" ") <= len(row) // 4


def _upright(drawn: Maze, for_game: bool) -> Maze:
    """Turn the drawing so that its gaps are where a maze has them. Name faults as they were drawn."""
    width, height = drawn.width, drawn.height
    columns = [drawn.tiles[column::width] for column in range(width)]
    on_screen, transposed = Maze(height, width), Maze(height, width)
    on_screen.tiles[:] = b"".join(column[::-1] for column in columns)
    transposed.tiles[:] = b"".join(columns)
    views = [
        (drawn, lambda place: divmod(place, width)),
        (on_screen, lambda place: (height - 1 - place % height, place // height)),
        (transposed, lambda place: (place % height, place // height)),
    ]
    if (height, width) == (STANDARD_WIDTH, STANDARD_HEIGHT):
        views.append(views.pop(0))  # without gaps to go by, it is a standard maze as the stick shows it
    maze = checked(*min(views, key=lambda view: len(stray_openings(view[0]))))
    if for_game and maze is drawn and transposed.is_standard:
        drawn.set_gaps(1)
        transposed.tiles[:] = b"".join(drawn.tiles[column::width] for column in range(width))
        return checked(transposed)
    return maze
