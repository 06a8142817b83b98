"""The search for what looks like part of a maze, so that no reader passes over it in silence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from marblestick.workshop.checks import SOLID_ROW
from mazes import Maze

_SIDES = 0b100000000000001
_POSTS = 0b101010101010101
_NUMBER = re.compile(r"(?<![\w.])(?:[1-3]\d{4}(?!\d)|0x[4-7][\da-f]{3}(?![\da-f])|0b0?1[01]{14})", re.I)
_BY_CHANCE = 2  # a seed or a table of tones may hold this many such numbers


def numbers(source: str, read: Iterable[Maze]) -> int | None:
    """Return the first line with numbers that look like a maze's rows and are not in `read`.

    Such a row has all of its posts, or walls only between its cells.
    """
    explained = Counter(row | _SIDES for maze in read if maze.is_standard for row in maze.rows)
    places = []
    for found in _NUMBER.finditer(source):
        row = int(found[0], 0) | _SIDES
        explained[row] -= 1
        if explained[row] < 0 and row <= SOLID_ROW and (row & _POSTS == _POSTS or not row & ~_POSTS):
            places.append(found.start())
            if len(places) > _BY_CHANCE:
                return source.count("\n", 0, places[0]) + 1
    return None


def drawn(lines: Sequence[str]) -> int | None:
    """Return the first of three different lines in a row that have only two signs, as a drawing has."""
    run: set[str] = set()
    for number, line in enumerate(lines, 1):
        if len(line.strip()) < 7 or len(set(line).difference(" ,;")) > 2 or "//" in line:
            run.clear()
        elif len(run := run | {line}) == 3:
            return number - 2
    return None
