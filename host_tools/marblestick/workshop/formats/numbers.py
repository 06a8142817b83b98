"""Bare numbers as a script prints them: 27 a maze, with any separators, brackets, labels and titles."""

import re
from collections.abc import Iterator

from marblestick.errors import UserError
from marblestick.workshop.checks import standard_mazes
from mazes import Maze
from mazes.grid import STANDARD_WIDTH

_COMMENT = re.compile(r"(#|//).*")
_LABEL = re.compile(r".*[:=]")  # "Row 3:", "maze ="
_CALL = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*+\(|\bdtype=[\w.]+")  # "array(", "np.uint16("
_WORD = re.compile(r"""[^\s,;|\[\]{}()"']+""")
_BITS = re.compile(f"[01]{{{STANDARD_WIDTH}}}")
_NUMBER = re.compile(r"(-?\d{1,30})(?:\.0*)?|0[xX][\da-fA-F]+|0[bB][01]+")


def read(source: str) -> Iterator[Maze]:
    if found := list(rows(source)):
        yield from standard_mazes(found)


def rows(source: str) -> Iterator[int]:
    for number, line in enumerate(source.split("\n"), 1):
        line = _CALL.sub(" ", _COMMENT.sub("", line))
        label = _LABEL.match(line)
        words = _WORD.findall(line, label.end() if label else 0)
        values = [value for value in map(_value, words) if value is not None]
        if len(values) == len(words) and not (label and _is_setting(label[0], values)):
            yield from values
        elif len(values) > 3 * (len(words) - len(values)) and len(values) != len(words):
            wrong = next(word for word in words if _value(word) is None)
            raise UserError(f"line {number}: {wrong[:30]!r} is not a whole number")


def _is_setting(label: str, values: list[int]) -> bool:
    """Whether it is like "Seed: 42", and not like "row 3: 21509" or "maze = [32767,"."""
    return len(values) == 1 and not re.search(r"\d\W*$", label) and values[0] != (1 << STANDARD_WIDTH) - 1


def _value(word: str) -> int | None:
    if _BITS.fullmatch(word):
        return int(word, 2)
    if match := _NUMBER.fullmatch(word):
        return int(match[1]) if match[1] else int(word, 0)
    return None
