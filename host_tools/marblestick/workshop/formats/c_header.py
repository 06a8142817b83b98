"""C headers for Arduino sketches."""

import re
from collections.abc import Iterator, Sequence

from marblestick.c_code.values import CHAR, Cells, Unknown
from marblestick.errors import UserError
from marblestick.workshop.checks import SOLID_ROW, MazeError, from_rows, standard_mazes
from marblestick.workshop.rated_maze import RatedMaze
from mazes import Maze
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH

ARRAY = "maze_library"

_COMMENT_OR_TEXT = re.compile(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?')
_AN_ARRAY = re.compile(r"\w\s*+(?:\[[^\[\]]*+\]\s*+)++(?:\w++\s*+(?:\([^;={]*+)?)?=?\s*+\{")
# Headers that were joined end to end have the same guard, and the compiler would use only the first.
_GUARD = re.compile(r"#\s*ifndef\s+(\w+)(?=\s+#\s*define\s+\1[ \t]*\n)")
_BORDER = re.compile(r"\b(32767|0x7fff|0b0?1{15})", re.IGNORECASE)


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    lines = [
        "// Made by marblestick. A number a row: bit 14 is column 0, and 1 is wall.",
        "#ifndef MARBLESTICK_MAZE_LIBRARY_H",
        "#define MARBLESTICK_MAZE_LIBRARY_H",
        "",
        "#include <stdint.h>",
        "",
        f"#define MAZE_COUNT {len(batch)}",
        "",
        f"static const uint16_t {ARRAY}[MAZE_COUNT][{STANDARD_HEIGHT}] = {{",
    ]
    for rated in batch:
        lines.append(f"    // {rated.title}: {rated.origin}, {rated.rating}")
        lines.append(f"    {{{', '.join(map(str, rated.maze.rows))}}},")
    return "\n".join([*lines, "};", "", "#endif", ""]).encode()


def recognises(source: str) -> bool:
    return "{" in source and bool(_AN_ARRAY.search(_COMMENT_OR_TEXT.sub(" ", source)))


def has_border(source: str) -> bool:
    return bool(_BORDER.search(source))


def read(source: str) -> tuple[Iterator[Maze], str]:
    """Return the mazes as a compiler for the ESP32 sees them, and the code outside arrays, line for line."""
    # The libraries are slow to import, and writing a header does not need them.
    from marblestick.c_code.preprocessing import preprocessed
    from marblestick.c_code.source import Source

    code = Source(preprocessed(_GUARD.sub("#if 1", source)))
    code.add_local_arrays()
    arrays = _maze_arrays(code.arrays)
    if not arrays and has_border(source):
        code.check()
        raise UserError("its mazes are all in comments, in macros, or switched off by an #if")
    return (maze for array in arrays for maze in _mazes(array)), code.without_arrays()


def _mazes(array: Cells) -> Iterator[Maze]:
    """Yield the mazes of one list of rows, or of a list for each maze. Only a struct may hold more."""
    if not _inner(array):
        yield from standard_mazes(_numbers(array))
        return
    strays = [at for at, item in array.items.items() if not isinstance(item, Cells)]
    if strays and not array.type.fields:
        line = array.line_at(strays[0])
        raise UserError(f"line {line}: {array.name} has an item outside the braces of any maze")
    for rows in _lists(array):
        yield from_rows(STANDARD_WIDTH, STANDARD_HEIGHT, _numbers(rows))


def _maze_arrays(arrays: list[Cells]) -> list[Cells]:
    """Return the arrays that look like mazes or, if none does, all arrays of numbers."""
    numeric = [each for each in arrays if any(isinstance(item, int) for item in _items(each))]
    for library in (each for each in numeric if each.name == ARRAY):
        if any(each.name != ARRAY for each in _inner(library)):  # It points to the mazes of the game.
            return [library]
    own = [each for each in numeric if all(inner.name == each.name for inner in _inner(each))]
    return [each for each in own if each.name == ARRAY or _looks_like_mazes(each)] or own


def _looks_like_mazes(array: Cells) -> bool:
    """Return True for damaged ones too, so that they are refused. Most rows have a wall on the left."""
    lists = [list(each.items.values()) for each in _lists(array)]
    walled = sum(isinstance(row, int) and SOLID_ROW // 2 < row <= SOLID_ROW for row in lists[0])
    has_border_row = any(SOLID_ROW in rows[:1] + rows[-1:] for rows in lists)
    return (has_border_row or "maze" in array.name.lower()) and walled > 0.8 * len(lists[0])


def _inner(array: Cells) -> list[Cells]:
    return [item for _, item in sorted(array.items.items()) if isinstance(item, Cells)]


def _lists(array: Cells) -> Iterator[Cells]:
    """Yield the innermost lists, apart from texts."""
    if inner := _inner(array):
        for each in inner:
            yield from _lists(each)
    elif array.type.item != CHAR:
        yield array


def _items(array: Cells) -> Iterator[object]:
    return (item for each in _lists(array) for item in each.items.values())


def _numbers(rows: Cells) -> list[int]:
    numbers = []
    for at, row in sorted(rows.items.items()):
        if isinstance(row, Unknown):
            raise MazeError(f"row {at} depends on {row.cause}")
        if not isinstance(row, int):
            raise MazeError(f"row {at} is no whole number")
        numbers.append(row)
    return numbers
