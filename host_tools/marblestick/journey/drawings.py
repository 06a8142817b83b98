"""Finding a level's drawing in a file. docs/journey.md describes the format."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from marble.journey.level import HEIGHT, WIDTH
from marblestick.errors import UserError
from marblestick.files.text_files import decoded

LARGEST_FILE_KB = 64
MOST_CELLS = 546  # six screens

FLOOR = "."
ROUTE = "~"
WALLS = "-|#+"
_BORDER = re.compile(r" *[-+#]{5,}")
_SIDE = re.compile(r" *[|#]")
_WORD = re.compile(r"[^\W\d]{4}")
_LOOK_ALIKES = (
    dict.fromkeys(range(0x2500, 0x2571), "+")  # the box-drawing characters
    | str.maketrans(dict.fromkeys("\u2010\u2013\u2014\u2212\u2500\u2501\u2550", "-"))
    | str.maketrans(dict.fromkeys("\u2502\u2503\u2551", "|"))
)

Line = tuple[int, str]  # with its number in the file


@dataclass(frozen=True)
class Drawing:
    path: Path
    name: str
    rows: list[str]
    line_numbers: list[int]
    indent: int
    guessed_encoding: str | None = None

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def symbol(self, tile: int) -> str:
        return self.rows[tile // self.width][tile % self.width].upper()

    def place(self, tile: int) -> str:
        return f"line {self.line_numbers[tile // self.width]}, column {self.indent + tile % self.width + 1}"

    def mistake(self, tile: int, cause: str) -> UserError:
        return UserError(f"{self.path}, {self.place(tile)}: {cause}")

    def with_route(self, route: list[int]) -> list[str]:
        """The result is the drawing's lines, with the route marked on the bare cells."""
        rows = [list(row.upper()) for row in self.rows]
        for cell in route:
            if self.symbol(cell) in (FLOOR, " "):
                rows[cell // self.width][cell % self.width] = ROUTE
        return ["".join(row) for row in rows]


def is_level_file(path: Path) -> bool:
    return path.suffix.lower() == ".txt" and not path.name.startswith(".")


def files_in(folder: Path) -> list[Path]:
    """The result is the folder's drawings in order of name, with 2 before 10."""

    def order(path: Path) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.casefold())

    found = [path for path in folder.iterdir() if is_level_file(path)]
    if not found:
        raise UserError(f"{folder} holds no level: each is a drawing in a .txt file")
    return sorted(found, key=order)


def name_of(path: Path) -> str:
    """`03-long-way.txt` is "Long way". The number only puts it in order."""
    words = re.sub(r"[-_\s]+", " ", re.sub(r"^\d+[-_.\s]+(?=\S)", "", path.stem)).strip()
    return unicodedata.normalize("NFC", words[:1].upper() + words[1:])


def read(path: Path, encoding: str | None = None) -> Drawing:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE_KB * 1000 + 1)
    if len(data) > LARGEST_FILE_KB * 1000:
        raise UserError(f"{path} is over {LARGEST_FILE_KB} kB, which is too large for a level")
    with decoded(path, data, encoding) as (text, guessed):
        return replace(find(text, path), guessed_encoding=guessed)


def find(text: str, path: Path) -> Drawing:
    """The result is the drawing in a file's text. What stands above and below it is notes."""
    plain = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).expandtabs()
    lines = [(number, line.rstrip()) for number, line in enumerate(plain.splitlines(), 1) if line.strip()]
    tops = [index for index in range(len(lines) - 1) if _is_top(lines[index : index + HEIGHT])]
    if not tops:
        raise UserError(f"{path} holds no level: its drawing begins with a border such as +-+-+-+")
    top = max(tops, key=lambda index: _likeness(lines[index : index + HEIGHT]))
    rows = _rows(lines[top:], path)
    indent = len(rows[0][1]) - len(rows[0][1].lstrip())
    return Drawing(path, name_of(path), [line[indent:] for _, line in rows], [n for n, _ in rows], indent)


def _rows(lines: list[Line], path: Path) -> list[Line]:
    """The drawing goes from the first line to the last border. If that is open, the frame shows its end."""
    end, width = len(lines[0][1]), len(lines[0][1].strip())
    if width < WIDTH or width % 2 == 0:
        cause = f"this line is {width} characters wide, and a level is {WIDTH}, or wider by two for each cell"
        raise _mistake(path, lines[0][0], cause)
    borders = [index for index, (_, line) in enumerate(lines) if _is_border(line)]
    height = max([HEIGHT] + [index + 1 for index in borders if len(lines[index][1].strip()) == width])
    # One more framed line could be a note, but a further row of cells takes two.
    if _framed(lines) > height + 1 and lines[height - 1][1].strip().strip(WALLS):
        height = _framed(lines)
    rows = list(takewhile(lambda row: _is_drawn(row[1]), lines[:height]))
    for index, (number, line) in enumerate(rows):
        if len(line.strip()) != width:
            cause = f"this line is {len(line.strip())} characters wide, and the top border is {width}"
            raise _mistake(path, number, cause)
        if len(line) != end:
            raise _mistake(path, number, "this line does not begin under the top border's corner")
        if index >= HEIGHT and index % 2 and "+" in line and _is_border(line):
            raise _mistake(path, number, "a file holds one level, and no more")
    if len(rows) < HEIGHT or len(rows) % 2 == 0:
        cause = (
            f"the drawing ends after {len(rows)} lines, and a level has {HEIGHT}, or two more for each cell"
        )
        raise _mistake(path, rows[-1][0], cause)
    for index in range(len(rows), len(lines)):
        if (index < height and index in borders) or _is_board(lines[index : index + HEIGHT]):
            raise _mistake(path, lines[index][0], "a file holds one level, and no more")
    if (cells := width // 2 * (len(rows) // 2)) > MOST_CELLS:
        raise _mistake(path, rows[0][0], f"this level has {cells} cells, and the most is {MOST_CELLS}")
    return rows


def _is_top(lines: list[Line]) -> bool:
    """The first line is a top border. One with a mistake in it is known by the lines that follow."""
    return bool(_SIDE.match(lines[1][1])) and (_is_border(lines[0][1]) or _framed(lines) == HEIGHT)


def _is_board(lines: list[Line]) -> bool:
    """A note in a box is framed too, but it has words."""
    return _framed(lines) == HEIGHT and not any(_WORD.search(line) for _, line in lines)


def _likeness(lines: list[Line]) -> tuple[bool, bool, bool]:
    """This ranks where a drawing may begin. A table in the notes has a border too, but it is short."""
    first = lines[0][1]
    return (
        _framed(lines) == HEIGHT,
        len(first.strip()) >= WIDTH and _is_border(first),
        len(first.strip()) == WIDTH,
    )


def _framed(lines: list[Line]) -> int:
    """The result is how many lines in a row are as wide as the first, and have a wall at each end."""
    width = len(lines[0][1].strip())

    def is_framed(line: Line) -> bool:
        text = line[1].strip()
        return len(text) == width >= WIDTH and text[0] in WALLS and text[-1] in WALLS

    return len(list(takewhile(is_framed, lines)))


def _is_border(line: str) -> bool:
    return bool(_BORDER.fullmatch(line))


def _is_drawn(line: str) -> bool:
    """One side is enough, so that a gap in the other is reported as that."""
    return line.strip()[0] in WALLS or line[-1] in "|+"


def _mistake(path: Path, line: int, cause: str) -> UserError:
    return UserError(f"{path}, line {line}: {cause}")
