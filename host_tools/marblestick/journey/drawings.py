"""Reading a level's drawing. docs/journey.md describes the format."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path

from marble.journey.element import Element
from marble.journey.elements import FLOORS, KINDS, kind_of
from marble.journey.elements.lock import SHUT, Gate, Key
from marble.journey.level import CELL, CORNER, EDGE, HEIGHT, STEPS, TILES, WIDTH, Level, sort_of
from marble.rules.arena import WALL, Arena
from marblestick.errors import UserError

LARGEST_FILE_KB = 64
LONGEST_NAME = 20

START, GOAL, FLOOR, BLOCK = "S", "G", ".", "#"
ROUTE = "="
_WALLS = "-|#+"
_BORDER = re.compile(r" *[-+#]{5,}")
_SIDE = re.compile(r" *[|#]")
_LOOK_ALIKES = (
    dict.fromkeys(range(0x2500, 0x2571), "+")  # the box-drawing characters
    | str.maketrans(dict.fromkeys("\u2010\u2013\u2014\u2212\u2500\u2501\u2550", "-"))
    | str.maketrans(dict.fromkeys("\u2502\u2503\u2551", "|"))
)
_PLACES = {CELL: "a cell", EDGE: "the line between two cells", CORNER: "a corner"}
_FLOORS = "".join(kind.symbols for kind in FLOORS)


@dataclass(frozen=True)
class Drawing:
    path: Path
    name: str
    rows: list[str]
    line_numbers: list[int]
    indent: int

    def symbol(self, tile: int) -> str:
        return self.rows[tile // WIDTH][tile % WIDTH].upper()

    def place(self, tile: int) -> str:
        return f"line {self.line_numbers[tile // WIDTH]}, column {self.indent + tile % WIDTH + 1}"

    def mistake(self, tile: int, cause: str) -> UserError:
        return UserError(f"{self.path}, {self.place(tile)}: {cause}")

    def with_route(self, route: list[int]) -> list[str]:
        """Its lines, with the route marked on the bare cells."""
        rows = [list(row.upper()) for row in self.rows]
        for cell in route:
            if self.symbol(cell) in (FLOOR, " "):
                rows[cell // WIDTH][cell % WIDTH] = ROUTE
        return ["".join(row) for row in rows]


def legend() -> list[tuple[str, str]]:
    return [
        (START, "start"),
        (GOAL, "goal"),
        (FLOOR, "floor; a space will do"),
        ("- |", "wall"),
        (BLOCK, "solid block"),
        *((" ".join(kind.symbols), kind.legend) for kind in KINDS),
    ]


def files_in(folder: Path) -> list[Path]:
    """Its drawings in order of name, with 2 before 10."""

    def order(path: Path) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.casefold())

    found = [path for path in folder.iterdir() if path.suffix.lower() == ".txt" and path.name[0] != "."]
    if not found:
        raise UserError(f"{folder} holds no level: each is a drawing in a .txt file")
    return sorted(found, key=order)


def name_of(path: Path) -> str:
    """`03-long-way.txt` is "Long way". The number only puts it in order."""
    words = re.sub(r"[-_\s]+", " ", re.sub(r"^\d+[-_.\s]+(?=\S)", "", path.stem)).strip()
    return unicodedata.normalize("NFC", words[:1].upper() + words[1:])


def read(path: Path) -> Drawing:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE_KB * 1000 + 1)
    if len(data) > LARGEST_FILE_KB * 1000:
        raise UserError(f"{path} is over {LARGEST_FILE_KB} kB, which is too large for a level")
    return find(data.decode(json.detect_encoding(data), "replace"), path)


def find(text: str, path: Path) -> Drawing:
    """The drawing in a file's text. What stands above and below it is notes."""
    plain = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).expandtabs()
    lines = [(number, line.rstrip()) for number, line in enumerate(plain.splitlines(), 1) if line.strip()]
    tops = [
        index
        for index in range(len(lines) - 1)
        if _is_top([line for _, line in lines[index : index + HEIGHT]])
    ]
    if not tops:
        raise UserError(f"{path} holds no level: its drawing begins with a border such as +-+-+-+")
    top = next((index for index in tops if len(lines[index][1].strip()) == WIDTH), tops[0])
    indent = len(lines[top][1]) - len(lines[top][1].lstrip())
    rows = list(takewhile(lambda row: _is_drawn(row[1]), lines[top : top + HEIGHT]))
    for number, line in rows:
        if len(line.strip()) != WIDTH:
            raise _mistake(
                path, number, f"this line is {len(line.strip())} characters wide, and a level is {WIDTH}"
            )
        if len(line) != indent + WIDTH:
            raise _mistake(path, number, "this line does not begin under the top border's corner")
    if len(rows) < HEIGHT:
        raise _mistake(
            path, rows[-1][0], f"the drawing ends after {len(rows)} lines, and a level has {HEIGHT}"
        )
    for number, line in lines[top + HEIGHT :]:
        if _BORDER.fullmatch(line) and len(line.strip()) == WIDTH:
            raise _mistake(path, number, f"a file holds one level of {HEIGHT} lines, and no more")
    return Drawing(path, name_of(path), [line[indent:] for _, line in rows], [n for n, _ in rows], indent)


def _is_top(lines: list[str]) -> bool:
    """Whether the first is a top border. One with a mistake in it is known by the bottom border."""
    has_bottom = len(lines) == HEIGHT and len(lines[0].strip()) == WIDTH and _BORDER.fullmatch(lines[-1])
    return bool(_SIDE.match(lines[1]) and (_BORDER.fullmatch(lines[0]) or has_bottom))


def _is_drawn(line: str) -> bool:
    """One side is enough, so that a gap in the other is reported as that."""
    return line.strip()[0] in _WALLS or line[-1] in "|+"


def _mistake(path: Path, line: int, cause: str) -> UserError:
    return UserError(f"{path}, line {line}: {cause}")


def level_of(drawing: Drawing) -> Level:
    arena = Arena(WIDTH, HEIGHT, bytearray(TILES))
    placed: dict[int, str] = {}
    for tile in range(TILES):
        arena.tiles[tile], symbol = _read_tile(drawing, tile)
        if symbol:
            placed[tile] = symbol
    arena.complete_walls()
    start, goal = (_only(drawing, placed, symbol) for symbol in (START, GOAL))
    for kind in KINDS:
        for tile in _tiles_of(kind, placed)[kind.most :]:
            raise drawing.mistake(tile, f"a level has at most {kind.most} {kind.__name__.lower()}s")
    _check_locks(drawing, placed, arena)
    placements = _floors_beneath(placed, arena) + [
        (symbol, tile) for tile, symbol in placed.items() if tile not in (start, goal)
    ]
    return Level.pack(arena, start, goal, _grouped(placements))


def _grouped(placements: list[tuple[str, int]]) -> list[tuple[str, list[int]]]:
    """Floors come first, to scale the lean before anything adds to it, and keys come before their gates."""

    def rank(placement: tuple[str, int]) -> tuple[bool, int, str]:
        symbol, tile = placement
        return symbol not in _FLOORS, -sort_of(tile), symbol

    groups = groupby(sorted(placements, key=rank), rank)
    return [(symbol, sorted(tile for _, tile in group)) for (*_, symbol), group in groups]


def _read_tile(drawing: Drawing, tile: int) -> tuple[int, str]:
    """Its value in the arena, and the symbol of what stands on it."""
    symbol = drawing.symbol(tile)
    row, column = divmod(tile, WIDTH)
    if row in (0, HEIGHT - 1) or column in (0, WIDTH - 1):
        if symbol not in _WALLS:
            raise drawing.mistake(tile, "the border must be closed here, with - or |")
        return WALL, ""
    if symbol in (" ", FLOOR):
        return 0, ""
    sort = sort_of(tile)
    if symbol in (BLOCK if sort == CELL else _WALLS):
        return WALL * (sort != CORNER), ""
    if symbol in (START, GOAL) and sort == CELL:
        return 0, symbol
    try:
        kind = kind_of(symbol, sort)
    except KeyError:
        raise drawing.mistake(tile, _misplaced(symbol, _PLACES[sort])) from None
    return kind.solid * (SHUT if sort == EDGE else WALL), symbol


def _misplaced(symbol: str, place: str) -> str:
    if symbol == "+" or any(symbol in symbols.split() for symbols, _ in legend()):
        return f"{symbol} cannot stand on {place}; cells are at every other character of every other line"
    return f"{symbol!r} is not in the legend, which `marblestick level new` prints"


def _only(drawing: Drawing, placed: dict[int, str], symbol: str) -> int:
    meaning = dict(legend())[symbol]
    tiles = [tile for tile in placed if placed[tile] == symbol]
    if not tiles:
        raise _mistake(
            drawing.path, drawing.line_numbers[0], f"this level has no {meaning}; put {symbol} in a cell"
        )
    if len(tiles) > 1:
        raise drawing.mistake(tiles[1], f"this is a second {meaning}, and a level has one")
    return tiles[0]


def _tiles_of(kind: type[Element], placed: dict[int, str]) -> list[int]:
    return [tile for tile in placed if placed[tile] in kind.symbols and sort_of(tile) == kind.stands_on]


def _check_locks(drawing: Drawing, placed: dict[int, str], arena: Arena) -> None:
    keys, gates = _tiles_of(Key, placed), _tiles_of(Gate, placed)
    for tiles, partners, cause in (
        (keys, gates, "key {0} has no gate; put {0} in place of a wall"),
        (gates, keys, "gate {0} has no key; put {0} in a cell"),
    ):
        for tile in tiles:
            if all(placed[partner] != placed[tile] for partner in partners):
                raise drawing.mistake(tile, cause.format(placed[tile]))
    for tile in gates:
        if arena.tiles[tile] == WALL:
            raise drawing.mistake(tile, "this gate leads into something solid")


def _floors_beneath(placed: dict[int, str], arena: Arena) -> list[tuple[str, int]]:
    """A cell has one symbol, so a thing stands on the commonest floor of the nearest bare cells."""
    found = []
    for cell, symbol in placed.items():
        if symbol not in _FLOORS and not arena.tiles[cell]:
            seen, ring = {cell}, {cell}
            bare: Counter[str] = Counter()
            while ring and not bare:
                ring = {at + 2 * step for at in ring for step in STEPS if not arena.tiles[at + step]} - seen
                seen |= ring
                bare.update(floor for at in ring if (floor := placed.get(at, FLOOR)) in FLOOR + _FLOORS)
            floor = max(FLOOR + _FLOORS, key=bare.__getitem__)
            if floor != FLOOR:
                found.append((floor, cell))
    return found
