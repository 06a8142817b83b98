"""The ways in which people and programs draw a maze, each turned into `#` and spaces, line for line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from marblestick.errors import UserError
from mazes import Maze

_FLOOR = ".·•*oSEG●◎□⬜░"  # with the usual marks for a route, its start and its end
_AS_PLAIN = str.maketrans(
    dict.fromkeys(["█", "▪", *map(chr, range(0x2500, 0x2580))], "#") | dict.fromkeys(_FLOOR, " ")
)
# A border of some other character, such as X, and the lines below it that hold only that and floor.
_OTHER_WALLS = re.compile(
    rf"^(?= *+([^\s#\d.,;])(?: {{0,3}}\1){{4}})(?:(?=.*\1)(?:\1|[ {_FLOOR}])++(?:\n++|\Z)){{5,}}+",
    re.MULTILINE,
)
# Tiles as a program lists them, and the time that the Serial Monitor puts before each line.
_ONES = "True", "true", "'#'", '"#"'
_ZEROS = "False", "false", "' '", '" "'
_TIME = re.compile(r"^[\d:.]{12} -> ", re.MULTILINE)
_DIGIT = r"[01](?:\.0*+)?+(?:e\+00)?+(?![01])"
_LISTED_ROW = re.compile(rf"""\[\s*+((?:{_DIGIT}[\s,]*+){{5,}}+)\]|["'](?=[# ]{{5}})( *+#[# ]*+)["']""")
_DIGITS = re.compile(rf"""[ \[{{("']*+([01]{{5,}}+|(?:{_DIGIT}[ ,;"']*+){{5,}}+)[ \]}})"',;]*+""")
_POSTS = re.compile(r"( *+)[+o](-{1,9}+| {1,9}+)[+o][+o ]*+-[-+o ]*+")


def plain_lines(source: str) -> list[str]:
    """Return the lines in `#` and spaces. A line in no known style loses only its floor marks."""
    source = _TIME.sub("", unicodedata.normalize("NFKC", source))
    for tile in (*_ONES, *_ZEROS):
        source = source.replace(tile, "1" if tile in _ONES else "0")
    source = _LISTED_ROW.sub(lambda row: f"\n{row[2] or ' '.join(row[1].split())}\n", source).expandtabs()
    source = _OTHER_WALLS.sub(lambda drawing: drawing[0].replace(drawing[1], "#"), source)
    return [line.translate(_AS_PLAIN).rstrip() for line in _from_posts(_from_digits(source.split("\n")))]


def first_row(source: str, read: Iterable[Maze]) -> int:
    """Return the number of the first line with a row of a drawing that none of these mazes has."""
    known = {
        f"{row:0{maze.width}b}".replace("1", "#").replace("0", " ").strip()
        for maze in read
        for row in maze.rows
    }
    for number, line in enumerate(source.split("\n"), 1):
        rows = {row.strip() for row in plain_lines(line)} - known
        if any(len(row) > 4 and not row.strip("# ") for row in rows):
            return number
    return 1


def _from_digits(lines: list[str]) -> Iterator[str]:
    """Turn 1 into wall and 0 into floor. A row printed as a binary number gets its first zeros back."""
    width = 0
    for number, line in enumerate(lines, 1):
        short = width and re.fullmatch("[01]+", line.strip())
        if found := short or _DIGITS.fullmatch(line):
            digits = re.sub(r"[.e+]0*|\D", "", found[0])
            width = len(digits) if "0" not in digits.lstrip("0") and len(digits) > 4 else width
            line = digits.rjust(width if short else 0).replace("1", "#").replace("0", " ")
        elif width and len(re.findall(r"\b[01]\b", line)) > max(4, width // 2):
            raise UserError(f"line {number} has something other than ones and zeros in it")
        yield line


def _from_posts(lines: Iterator[str]) -> Iterator[str]:
    """Turn posts of `+`, dashes and bars into walls. The top border says how wide a cell is."""
    margin = step = 0
    for line in lines:
        if top := _POSTS.fullmatch(line):
            margin, step = len(top[1]), len(top[2]) + 1
        body = line[margin:].rstrip()
        cells = [body[at + 1 : at + step] for at in range(0, len(body), step)] if step else []
        if cells and re.fullmatch("[+o| ]+", body[::step]) and not re.search("[+|#]", "".join(cells)):
            line = "".join(
                ("#" if post != " " else " ") + ("#" if "-" in cell else " ")
                for post, cell in zip(body[::step], cells, strict=True)
            )
        elif body:
            step = 0
        yield line
