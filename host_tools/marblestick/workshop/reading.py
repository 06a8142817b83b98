"""Reading a maze file of any kind. The kind is told from the contents, and nothing in it is ever run.

Whatever looks like part of a maze is either read or named.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from marblestick.errors import UserError
from marblestick.files.text_files import decoded
from marblestick.workshop import leftovers
from marblestick.workshop.checks import MazeError
from marblestick.workshop.formats import c_header, json_list, library, numbers, styles, text
from marblestick.workshop.progress import progress
from marblestick.workshop.rated_maze import RatedMaze, Recipe
from mazes import Maze
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH

LARGEST_FILE_MB = 64

_COMMENT_MARK = re.compile(r"^[ \t]*+(?://|\*(?= ))", re.MULTILINE)


def read(path: Path, encoding: str | None = None, *, for_game: bool = False) -> tuple[list[RatedMaze], str]:
    """Return every maze in the file, and the file's text."""
    limit = LARGEST_FILE_MB * 10**6
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise UserError(f"{path}: it is over {LARGEST_FILE_MB} MB, which is too large for a maze file")
    with decoded(path, data, encoding) as (source, guessed):
        source = "\n".join(source.splitlines())
        batch = parse(source, str(path), for_game=for_game)
    if guessed:
        print(
            f"Read {path} (its encoding was guessed as {guessed}; --encoding sets another)", file=sys.stderr
        )
    return batch, source


def parse(source: str, name: str, *, for_game: bool = False) -> list[RatedMaze]:
    """Return every maze in `source`, in order. The game takes only the standard size."""
    batch: list[RatedMaze] = []
    unread: list[int] = []
    try:
        with progress("Reading", _mazes(source, for_game, unread)) as found:
            for maze, recipe in found:
                if for_game and not maze.is_standard:
                    raise MazeError(
                        f"wrong size: {maze.height} rows of {maze.width} tiles, "
                        f"and the game needs {STANDARD_HEIGHT} rows of {STANDARD_WIDTH}"
                    )
                batch.append(RatedMaze(maze, len(batch) + 1, recipe))
    except MazeError as error:
        raise UserError(f"{name}: maze {len(batch) + 1}: {error}") from None
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
    if not batch:
        raise UserError(
            f"{name} holds no maze: give a drawing in # and spaces, {STANDARD_HEIGHT} numbers, "
            "a C header, or a JSON or Python file that marblestick wrote"
        )
    if unread:
        lines = ", ".join(map(str, unread[:9])) + ", ..." * (len(unread) > 9)
        print(f"{name}: left out, though it looks like part of a maze: line {lines}", file=sys.stderr)
    return batch


def _mazes(source: str, for_game: bool, unread: list[int]) -> Iterator[tuple[Maze, Recipe | None]]:
    """Yield the mazes. Add to `unread` each line that is left out on purpose, as in a comment."""
    if json_list.recognises(source):
        yield from json_list.read(source)
        return
    has_arrays = c_header.recognises(source)
    has_rows = has_arrays and c_header.has_border(source)
    # A header may show its mazes as drawings in its comments.
    shown = _COMMENT_MARK.sub("", source) if has_rows else source
    lines, in_use = styles.plain_lines(shown), numbers.without_comments(source)
    pictures = text.read(lines, "│" in source, for_game, unread) if text.recognises(lines) else None
    is_sketch = has_rows or (has_arrays and not pictures)
    if library.recognises(source):
        found = library.read(source)
    elif is_sketch:
        found, in_use = c_header.read(source)
    elif pictures and not numbers.recognises(source):
        found = pictures
    else:
        found = numbers.read(source)
    read = []
    for maze in found:
        read.append(maze)
        yield maze, None

    # Find the first line of a drawing that was not read.
    if not pictures:
        drawn = leftovers.drawn(lines)
    elif found is pictures or _are_among(pictures, read):
        drawn = leftovers.drawn(["" if _begins_as_a_wall(line) else line for line in lines])
    else:
        drawn = styles.first_row(shown, read)
    # A sketch has sprites and tables that look much like a drawing, so there it is only named.
    if number := leftovers.numbers(in_use, read) or (not is_sketch and drawn):
        way_out = "give it a file of its own" if read else "draw it in # and spaces"
        raise UserError(f"line {number} looks like part of a maze in another form: {way_out}")
    if number := leftovers.numbers(source, read) or drawn:
        unread.append(number)


def _begins_as_a_wall(line: str) -> bool:
    return "#" in line and not line[:5].strip("# ")


def _are_among(pictures: Iterator[Maze], read: list[Maze]) -> bool:
    """Return whether the drawings in a file of numbers only show the same mazes again."""
    try:
        return {bytes(maze.tiles) for maze in pictures} <= {bytes(maze.tiles) for maze in read}
    except (MazeError, UserError):
        return False
