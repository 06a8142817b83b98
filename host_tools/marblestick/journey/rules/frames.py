"""The search for a level's drawing among the other lines of its file."""

from marble.journey.level import HEIGHT, WIDTH
from marblestick.journey.rules.design import MOST_CELLS, WALLS, Mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Line = tuple[int, str]  # with its number in the file


class Frame:
    """A drawing's rows. `locate` gives the line and the column in the file of a row and a column here."""

    def __init__(self, rows: "list[str]", locate: "Callable[[int, int], tuple[int, int]]") -> None:
        self.rows = rows
        self.locate = locate


def find(lines: "list[Line]") -> Frame:
    """Return the drawing, or raise `Mistake`. What stands above and below it is notes."""
    tops = [index for index in range(len(lines) - 1) if _is_top(lines[index : index + HEIGHT])]
    if not tops:
        raise Mistake("no_drawing")
    top = max(tops, key=lambda index: _likeness(lines[index : index + HEIGHT]))
    rows = _rows(lines[top:])
    indent = len(rows[0][1]) - len(rows[0][1].lstrip())
    return Frame([line[indent:] for _, line in rows], lambda y, x: (rows[y][0], indent + x + 1))


def check_cells(width: int, height: int, line: "int | None" = None) -> None:
    cells = width // 2 * (height // 2)
    if cells > MOST_CELLS:
        raise Mistake("too_many_cells", line=line, cells=cells, most=MOST_CELLS)


def _rows(lines: "list[Line]") -> "list[Line]":
    """Return the lines down to the last border. If that border is open, the sides show where it is."""
    end, width = len(lines[0][1]), len(lines[0][1].strip())
    if width < WIDTH or width % 2 == 0:
        raise Mistake("bad_width", line=lines[0][0], width=width)
    borders = {index for index, (_, line) in enumerate(lines) if _is_border(line)}
    height = max([HEIGHT] + [index + 1 for index in borders if len(lines[index][1].strip()) == width])
    # Go on past an open bottom border. That takes two more framed lines, since one could be a note.
    if _framed(lines) > height + 1 and lines[height - 1][1].strip().strip(WALLS):
        height = _framed(lines)
    rows: list[Line] = []
    for index, (number, line) in enumerate(lines[:height]):
        if not _is_drawn(line):
            break
        if len(line.strip()) != width:
            raise Mistake("uneven_line", line=number, width=len(line.strip()), wanted=width)
        if len(line) != end:
            raise Mistake("shifted_line", line=number)
        if index >= HEIGHT and index % 2 and "+" in line and _is_border(line):
            raise Mistake("second_level", line=number)
        rows.append((number, line))
    if len(rows) < HEIGHT or len(rows) % 2 == 0:
        raise Mistake("bad_height", line=rows[-1][0], height=len(rows))
    for index in range(len(rows), len(lines)):
        if (index < height and index in borders) or _is_board(lines[index : index + HEIGHT]):
            raise Mistake("second_level", line=lines[index][0])
    check_cells(width, len(rows), rows[0][0])
    return rows


def _is_top(lines: "list[Line]") -> bool:
    """Return whether the first line is a top border. One with a mistake is known by the lines below it."""
    return lines[1][1].lstrip()[0] in "|#" and (_is_border(lines[0][1]) or _framed(lines) == HEIGHT)


def _is_board(lines: "list[Line]") -> bool:
    """Return whether the lines are a drawing. A note in a box has a frame too, but it has words."""
    return _framed(lines) == HEIGHT and not any(_has_word(line) for _, line in lines)


def _has_word(line: str) -> bool:
    return "aaaa" in "".join(["a" if sign.isalpha() or sign == "_" or sign > "~" else " " for sign in line])


def _likeness(lines: "list[Line]") -> "tuple[bool, bool, bool]":
    """Rank a place where the drawing may begin. A table in the notes has a border too, but it is short."""
    first = lines[0][1]
    return (
        _framed(lines) == HEIGHT,
        len(first.strip()) >= WIDTH and _is_border(first),
        len(first.strip()) == WIDTH,
    )


def _framed(lines: "list[Line]") -> int:
    """Count the lines in a row that are as wide as the first, and have a wall at each end."""
    width = len(lines[0][1].strip())
    for count, (_, line) in enumerate(lines):
        text = line.strip()
        if not (len(text) == width >= WIDTH and text[0] in WALLS and text[-1] in WALLS):
            return count
    return len(lines)


def _is_border(line: str) -> bool:
    return len(line.strip()) >= 5 and not line.strip().strip("-+#")


def _is_drawn(line: str) -> bool:
    """Return whether a line has a wall at either end, so that a gap at the other is reported as a gap."""
    return line.strip()[0] in WALLS or line[-1] in "|+"
