"""Bare numbers as a script prints them: 27 a maze, with any separators, brackets, labels and titles."""

import re
from collections.abc import Iterator

from marblestick.errors import UserError
from marblestick.workshop.checks import SOLID_ROW, standard_mazes
from mazes import Maze
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH

_COMMENT = re.compile(r"(#|//).*")
_LABEL = re.compile(r".*[:=]")  # "Row 3:", "maze ="
_CALL = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*+\(|\bdtype=[\w.]+")  # "array(", "np.uint16("
_WORD = re.compile(r"""[^\s,;|\[\]{}()"']+""")
_BITS = re.compile(f"[01]{{{STANDARD_WIDTH}}}")
_GROUPED = re.compile(r"(?<!\d)32[^\w\n]767(?!\d)")


def recognises(source: str) -> bool:
    """Whether both borders of a maze are there, whatever else the script printed."""
    return len(re.findall(rf"\b{SOLID_ROW}\b", source)) > 1


def read(source: str) -> Iterator[Maze]:
    if grouped := _GROUPED.search(source):
        raise UserError(f"{grouped[0]} has a thousands separator: write the numbers without, as {SOLID_ROW}")
    rows: list[int] = []
    for number, line in enumerate(source.split("\n"), 1):
        line = _CALL.sub(" ", _COMMENT.sub("", line))
        label = _LABEL.match(line)
        words = _WORD.findall(line, label.end() if label else 0)
        values = [value for value in map(_value, words) if value is not None]
        inside = bool(rows) and (rows[-1] != SOLID_ROW or len(rows) % STANDARD_HEIGHT == 1)
        is_rows = inside or SOLID_ROW in values[:2] or len(values) >= STANDARD_HEIGHT // 2
        if len(values) < len(words):
            if is_rows:
                wrong = next(word for word in words if _value(word) is None)
                raise UserError(f"line {number}: {wrong[:30]!r} is not a whole number")
        elif is_rows or not label:  # and not like "Seed: 42"
            rows += values
    if rows:
        yield from standard_mazes(rows)


def _value(word: str) -> int | None:
    try:
        if _BITS.fullmatch(word):
            return int(word, 2)
        if word[:2].lower() in ("0x", "0b"):
            return int(word, 0)
        return int(float(word)) if float(word).is_integer() else None
    except ValueError:
        return None
