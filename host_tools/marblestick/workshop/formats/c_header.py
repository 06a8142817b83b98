"""C headers for Arduino sketches. Reading needs only a header's arrays, so there is no C parser here."""

import re
from collections.abc import Iterator, Sequence

from marblestick.errors import UserError
from marblestick.workshop.checks import SOLID_ROW, MazeError, from_rows, standard_mazes
from marblestick.workshop.rated_maze import RatedMaze
from mazes import Maze
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH

ARRAY = "maze_library"
# Arduino's compiler for the ESP32 defines these.
_PREDEFINED = ("__cplusplus", "ARDUINO", "ARDUINO_ARCH_ESP32", "ESP32", "ESP_PLATFORM")
_DEEPEST_IF = 63  # as in standard C

_COMMENT_OR_TEXT = re.compile(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?')
_GUARD = re.compile(r"#\s*ifndef\s+(\w+)(?=\s+#\s*define\s+\1[ \t]*\n)")
_DIRECTIVE = re.compile(r"\s*#\s*(\w*)\s*(.*)")
_ARRAY = re.compile(r"\b(\w++)\s*+(?:\[[^\[\]]*+\]\s*+)++(?:\w++\s*+(?:\([^;={]*+)?)?=?\s*+(\{[^;]*+)")
_DESIGNATOR = re.compile(r"(?<=[{,])\s*+(?:\[\s*\w+\s*\]|\.\w+)\s*=")
_BORDER = re.compile(r"\b(32767|0x7fff|0b0?1{15})", re.IGNORECASE)
_LIST = re.compile(r"\{([^{}]*+)\}")
_CAST = re.compile(r"\(\s*(?:u?int\d+_t|unsigned[ \w]*+)\s*\)|UINT16_C")
_INTEGER = re.compile(r"(-?)(0x[\da-f]+|0b[01]+|[1-9]\d{0,30}|(0[0-7]*))[ul]*", re.IGNORECASE)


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
    return "{" in source and bool(_ARRAY.search(_COMMENT_OR_TEXT.sub(" ", source)))


def has_border(source: str) -> bool:
    return bool(_BORDER.search(source))


def read(source: str) -> Iterator[Maze]:
    code, macros = _preprocess(source)
    arrays = _maze_arrays(_DESIGNATOR.sub("", code), macros)
    if not arrays and has_border(source):
        raise UserError("its mazes are all in comments, in macros, or switched off by an #if")
    for name, body in arrays:
        if body.count("{") != body.count("}"):
            raise UserError(f"the braces of {name} do not match: is the file cut short?")
        lists = [_items(inner) for inner in _LIST.findall(body)]
        if body.count("{") == 1:
            yield from standard_mazes(_rows(lists[0], macros))
        elif stray := re.search(r"\w+", _LIST.sub("", body[: body.rindex("}")])):
            raise UserError(f"{stray[0][:30]} stands in {name} outside the braces of any maze")
        else:
            for items in lists:
                yield from_rows(STANDARD_WIDTH, STANDARD_HEIGHT, _rows(items, macros))


def outside_arrays(source: str) -> str:
    """Return the code that a compiler would see, without its arrays. Lines keep their numbers."""
    return _ARRAY.sub(_blank, _preprocess(source)[0])


def _blank(found: re.Match[str]) -> str:
    return " " + "\n" * found[0].count("\n")


def _preprocess(source: str) -> tuple[str, dict[str, str]]:
    """Return the code that a compiler would see, and its macros."""
    code = []
    macros = dict.fromkeys(_PREDEFINED, "1")
    branches: list[list[bool | None]] = []  # for each open #if, which of its branches so far were taken
    source = _GUARD.sub("#if 1", _COMMENT_OR_TEXT.sub(_blank, source))  # headers joined end to end share one
    for line in source.replace("\\\n", " ").split("\n"):
        directive = _DIRECTIVE.match(line)
        word, rest = directive.groups() if directive else ("", "")
        if len(branches) > _DEEPEST_IF:
            raise UserError(f"it has over {_DEEPEST_IF} #if inside each other: is an #endif missing?")
        live = all(branch[-1] for branch in branches)
        if word in ("if", "ifdef", "ifndef"):
            branches.append([_holds(word, rest.strip(), macros)])
        elif word in ("elif", "else") and branches:
            taken = word == "else" or _holds("if", rest.strip(), macros)
            branches[-1].append(not any(branches[-1]) and taken)
        elif word == "endif" and branches:
            branches.pop()
        elif word == "define" and live and (parts := rest.split(maxsplit=1)):
            macros[parts[0]] = "".join(parts[1:])
        code.append(line if live and not directive else "")
        if any(None in branch for branch in branches) and _BORDER.search(line):
            raise UserError("a maze depends on an #if that only the compiler can decide: take the #if out")
    return "\n".join(code), macros


def _holds(word: str, condition: str, macros: dict[str, str]) -> bool | None:
    """None for a condition beyond one name or number."""
    if word != "if":
        return (condition in macros) == (word == "ifdef")
    if test := re.fullmatch(r"(!?)\s*defined\W*(\w+)\W*", condition):
        return (test[2] in macros) != bool(test[1])
    if re.fullmatch(r"\w+", condition):
        return bool(_integer(condition, macros))
    return None


def _maze_arrays(code: str, macros: dict[str, str]) -> list[tuple[str, str]]:
    """Return the arrays that look like mazes or, if none does, all arrays of numbers."""
    likely, numeric = [], []
    listed: list[str] = []
    for name, body in _ARRAY.findall(code):
        lists = [_items(inner) for inner in _LIST.findall(body + "}")]
        ends = {_integer(item, macros) for items in lists for item in items[:1] + items[-1:]} - {None}
        if ends:
            numeric.append((name, body))
            if name == ARRAY or _looks_like_mazes(name, lists[0], ends, macros):
                likely.append((name, body))
        elif name == ARRAY:  # a table of pointers, which says which mazes the game has
            listed = re.findall(r"\w+", body)
    by_name = dict(numeric)
    if listed and len(by_name) == len(numeric) and by_name.keys() >= set(listed):
        return [(name, by_name[name]) for name in listed]
    return likely or numeric


def _looks_like_mazes(name: str, items: list[str], ends: set[int | None], macros: dict[str, str]) -> bool:
    """Damaged ones too, so that they are refused and not passed over. Most rows have a wall on the left."""
    walled = sum(SOLID_ROW // 2 < (_integer(item, macros) or 0) <= SOLID_ROW for item in items)
    return (SOLID_ROW in ends or "maze" in name.lower()) and walled > 0.8 * len(items)


def _items(inner: str) -> list[str]:
    return inner.strip().removesuffix(",").split(",") if inner.strip() else []


def _rows(items: Sequence[str], macros: dict[str, str]) -> list[int]:
    rows = []
    for number, item in enumerate(items):
        row = _integer(item, macros)
        if row is None:
            raise MazeError(f"row {number} is {' '.join(item.split())[:30]!r}, not one plain number")
        rows.append(row)
    return rows


def _integer(item: str, macros: dict[str, str]) -> int | None:
    word = _CAST.sub("", macros.get(item.strip(), item)).strip(" \t\n()").replace("'", "")
    match = _INTEGER.fullmatch(word)
    return int(match[1] + match[2], 8 if match[3] else 0) if match else None
