"""Bare numbers as a script prints them: 27 a maze, with any separators, brackets, labels and titles."""

import re
import unicodedata
from collections.abc import Iterator

from marblestick.errors import UserError
from marblestick.workshop.checks import SOLID_ROW, standard_mazes
from mazes import Maze
from mazes.grid import STANDARD_HEIGHT

_COMMENT = re.compile(r"(#(?!\d)|//).*")  # but not "Maze #2"
_LABEL = re.compile(r".*(?:[:=]|->)")  # "Row 3:", "maze =", and the Serial Monitor's "12:03:44.123 ->"
_CALL = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*+\(|\bdtype=[\w.]+")  # "array(", "np.uint16("
_WORD = re.compile(r"""[^\s,;|\[\]{}()"']+""")
# Without a prefix, only the way a border is written tells the base.
_BORDERS = {2: re.compile(rf"\b0?{SOLID_ROW:b}\b"), 16: re.compile(rf"\b{SOLID_ROW:x}\b", re.IGNORECASE)}
# The first row after its own number, as in "1. 32767" or a table's index column.
_NUMBERED = re.compile(rf"^\W*0?[01]\W+({SOLID_ROW}|0x{SOLID_ROW:x})\b", re.IGNORECASE)
_BORDER = re.compile(rf"{SOLID_ROW}|{SOLID_ROW:x}|{SOLID_ROW:b}", re.IGNORECASE)
_GROUPED = re.compile(r"(?<!\d)32[^\w\n]767(?!\d)")


def recognises(source: str) -> bool:
    """Return whether both borders of a maze are there, whatever else the script printed."""
    return len(re.findall(rf"\b{SOLID_ROW}\b", source)) > 1


def without_comments(source: str) -> str:
    return _COMMENT.sub("", unicodedata.normalize("NFKC", source))


def read(source: str) -> Iterator[Maze]:
    """Yield the mazes. Each starts at a border. Between them, only a line of bare numbers counts."""
    source = without_comments(source)
    if grouped := _GROUPED.search(source):
        raise UserError(f"{grouped[0]} has a thousands separator: write the numbers without, as {SOLID_ROW}")
    base = 10
    if not recognises(source):
        base = next((base for base, border in _BORDERS.items() if border.search(source)), base)
    rows: list[int] = []
    numbered = False  # whether each line begins with its own number
    for number, line in enumerate(source.split("\n"), 1):
        line = _CALL.sub(" ", line)
        label = _LABEL.match(_BORDER.split(line, maxsplit=1)[0])
        words = _WORD.findall(line, label.end() if label else 0)
        if not rows:
            numbered = not label and bool(_NUMBERED.match(line))
        if numbered and not label and words[1:] and _value(words[0], 10) is not None:
            del words[0]
        values = [_value(word, base) for word in words]
        only_numbers = not label and None not in values
        for word, value in zip(words, values, strict=True):
            # A maze is open until its second border.
            inside = bool(rows) and (rows[-1] != SOLID_ROW or len(rows) % STANDARD_HEIGHT == 1)
            if value is not None and (inside or only_numbers or value == SOLID_ROW):
                rows.append(value)
            elif inside:
                raise UserError(f"line {number}: {word[:30]!r} is not a whole number")
    if rows:
        yield from standard_mazes(rows)


def _value(word: str, base: int) -> int | None:
    try:
        if base != 10:
            return int(word, base)
        if word[:2].lower() in ("0x", "0b"):
            return int(word, 0)
        return int(float(word)) if float(word).is_integer() else None
    except ValueError:
        return None
