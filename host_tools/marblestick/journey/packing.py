"""From a drawing to a `Level`: what each symbol means, and the mistakes that a drawing can hold."""

from collections import Counter
from itertools import groupby

from marble.journey.element import Element
from marble.journey.elements import FLOORS, KINDS, kind_of
from marble.journey.elements.checkpoint import Checkpoint
from marble.journey.elements.gem import EdgeGem, Gem
from marble.journey.elements.lock import Gate, Key
from marble.journey.elements.slider import Rail, Slider, rails_from
from marble.journey.elements.switch import Door, Switch
from marble.journey.elements.turnstile import Turnstile
from marble.journey.level import CELL, CORNER, EDGE, SHUT, Level, sort_of
from marble.rules.arena import WALL, Arena
from marblestick.errors import UserError
from marblestick.journey.drawings import FLOOR, WALLS, Drawing

START, GOAL, BLOCK = "S", "G", "#"
_PLACES = {CELL: "a cell", EDGE: "the line between two cells", CORNER: "a corner"}
_FLOORS = "".join(kind.symbols for kind in FLOORS)


def legend() -> list[tuple[str, str]]:
    return [
        (START, "start"),
        (GOAL, "goal"),
        (FLOOR, "floor; a space will do"),
        ("- |", "wall"),
        (BLOCK, "solid block"),
        *((" ".join(kind.symbols), kind.legend) for kind in KINDS),
    ]


def level_of(drawing: Drawing) -> Level:
    return _Board(drawing).level()


class _Board:
    """A board is a drawing's walls, and the symbol of what stands on each tile."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.width = width = drawing.width
        self.steps = (1, width, -1, -width)
        self.tiles = bytearray(width * len(drawing.rows))
        self.arena = Arena(width, len(drawing.rows), self.tiles)
        self.placed: dict[int, str] = {}
        for tile in range(len(self.tiles)):
            self.tiles[tile], symbol = self._read_tile(tile)
            if symbol:
                self.placed[tile] = symbol
        self.arena.complete_walls()

    def level(self) -> Level:
        start, goal = self._only(START), self._only(GOAL)
        for kind in KINDS:
            for tile in self._tiles_of(kind)[kind.most :]:
                raise self.drawing.mistake(tile, f"a level has at most {kind.most} of these: {kind.legend}")
        self._check_pairs(Key, Gate)
        self._check_pairs(Switch, Door)
        self._check_rails()
        self._check_turnstiles()
        gem, *more = sorted(self._tiles_of(Gem) + self._tiles_of(EdgeGem)) or [0]
        if more:
            raise self.drawing.mistake(more[0], "this is a second gem, and a level has at most one")
        things = [(symbol, tile) for tile, symbol in self.placed.items() if tile not in (start, goal, gem)]
        return Level.pack(self.arena, start, goal, self._grouped(self._floors_beneath() + things), gem)

    def _grouped(self, placements: list[tuple[str, int]]) -> list[tuple[str, list[int]]]:
        """Floors come first, to scale the lean before anything adds to it, and keys before gates."""

        def rank(placement: tuple[str, int]) -> tuple[bool, int, str]:
            symbol, tile = placement
            return symbol not in _FLOORS, -sort_of(tile, self.width), symbol

        groups = groupby(sorted(placements, key=rank), rank)
        return [(symbol, sorted(tile for _, tile in group)) for (*_, symbol), group in groups]

    def _read_tile(self, tile: int) -> tuple[int, str]:
        """The result is the tile's value in the arena, and the symbol of what stands on it."""
        symbol = self.drawing.symbol(tile)
        row, column = divmod(tile, self.width)
        if row in (0, self.arena.height - 1) or column in (0, self.width - 1):
            if symbol not in WALLS:
                raise self.drawing.mistake(tile, "the border must be closed here, with - or |")
            return WALL, ""
        if symbol in (" ", FLOOR):
            return 0, ""
        sort = sort_of(tile, self.width)
        if symbol in (BLOCK if sort == CELL else WALLS):
            return WALL * (sort != CORNER), ""
        if symbol in (START, GOAL) and sort == CELL:
            return 0, symbol
        if sort != CELL and self._continues(tile, symbol):
            return 0, ""
        try:
            kind = kind_of(symbol, sort)
        except KeyError:
            raise self.drawing.mistake(tile, _misplaced(symbol, _PLACES[sort])) from None
        return kind.solid * (SHUT if sort == EDGE else WALL), symbol

    def _continues(self, tile: int, symbol: str) -> bool:
        """A floor or a rail may be drawn with no gaps between its cells."""
        row, column = divmod(tile, self.width)
        across = (0,) if column & 1 else (-1, 1)
        down = (0,) if row & 1 else (-self.width, self.width)
        rail = "=" if row & 1 else "!" if column & 1 else ""
        return symbol in _FLOORS + rail and any(
            self.drawing.symbol(tile + x + y) == symbol for x in across for y in down
        )

    def _only(self, symbol: str) -> int:
        drawing, meaning = self.drawing, dict(legend())[symbol]
        tiles = [tile for tile in self.placed if self.placed[tile] == symbol]
        if not tiles:
            place = f"{drawing.path}, line {drawing.line_numbers[0]}"
            raise UserError(f"{place}: this level has no {meaning}; put {symbol} in a cell")
        if len(tiles) > 1:
            raise drawing.mistake(tiles[1], f"this is a second {meaning}, and a level has one")
        return tiles[0]

    def _tiles_of(self, kind: type[Element]) -> list[int]:
        return [
            tile
            for tile, symbol in self.placed.items()
            if symbol in kind.symbols and sort_of(tile, self.width) == kind.stands_on
        ]

    def _check_pairs(self, opener: type[Element], barrier: type[Element]) -> None:
        for kind, partner, where in (opener, barrier, "in place of a wall"), (barrier, opener, "in a cell"):
            partners = {self.placed[tile] for tile in self._tiles_of(partner)}
            for tile in self._tiles_of(kind):
                if (symbol := self.placed[tile]) not in partners:
                    cause = f"{kind.picture} {symbol} has no {partner.picture}; put {symbol} {where}"
                    raise self.drawing.mistake(tile, cause)
        for tile in self.placed:
            if sort_of(tile, self.width) == EDGE and self.tiles[tile] == WALL:
                raise self.drawing.mistake(tile, "this stands against something solid")

    def _check_rails(self) -> None:
        rails = {tile: Rail.symbols.index(self.placed[tile]) for tile in self._tiles_of(Rail)}
        unused = set(rails)
        for tile in self._tiles_of(Slider):
            found = rails_from(tile, rails, self.tiles, self.steps)
            if len(found) != 1 or not unused.issuperset(found[0][1][1:]):
                cause = "a sliding wall needs one rail of its own: = beside it, or ! above or below it"
                raise self.drawing.mistake(tile, cause)
            unused.difference_update(found[0][1])
        if unused:
            raise self.drawing.mistake(min(unused), "this rail has no sliding wall; put W at one end of it")

    def _check_turnstiles(self) -> None:
        """The ball is put down at the start and at checkpoints, so no arm may pass over those."""
        swept: set[int] = set()
        for tile in self._tiles_of(Turnstile):
            cells = {tile + across + down for across in (1, -1) for down in (self.width, -self.width)}
            in_the_way = START + Checkpoint.symbols + Slider.symbols + Rail.symbols
            if cells & swept or any(self.tiles[tile + step] for step in self.steps):
                raise self.drawing.mistake(
                    tile, "a turnstile needs four cells of its own, with no wall inside"
                )
            if any(self.placed.get(cell, FLOOR) in in_the_way for cell in cells):
                raise self.drawing.mistake(tile, "a turnstile cannot turn over a start, checkpoint or rail")
            swept |= cells

    def _floors_beneath(self) -> list[tuple[str, int]]:
        """A cell has one symbol, so a thing stands on the commonest floor of the nearest bare cells."""
        found, tiles, placed = [], self.tiles, self.placed
        for cell, symbol in placed.items():
            if symbol not in _FLOORS and not tiles[cell] and sort_of(cell, self.width) == CELL:
                seen, ring = {cell}, {cell}
                bare: Counter[str] = Counter()
                while ring and not bare:
                    ring = {
                        at + 2 * step for at in ring for step in self.steps if not tiles[at + step]
                    } - seen
                    seen |= ring
                    bare.update(floor for at in ring if (floor := placed.get(at, FLOOR)) in FLOOR + _FLOORS)
                floor = max(FLOOR + _FLOORS, key=bare.__getitem__)
                if floor != FLOOR:
                    found.append((floor, cell))
        return found


def _misplaced(symbol: str, place: str) -> str:
    if symbol == "+" or any(symbol in symbols.split() for symbols, _ in legend()):
        return f"{symbol} cannot stand on {place}; cells are at every other character of every other line"
    return f"{symbol!r} is not in the legend, which `marblestick level new` prints"
