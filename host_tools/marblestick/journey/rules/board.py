"""A drawing's rows as a `Level`: what each symbol means, and the mistakes that a board can hold."""

from marble.journey.elements import KINDS, kind_of
from marble.journey.elements.checkpoint import Checkpoint
from marble.journey.elements.gem import Gem
from marble.journey.elements.lock import Gate, Key
from marble.journey.elements.slider import Rail, Slider, rails_from
from marble.journey.elements.switch import Door, Switch
from marble.journey.elements.turnstile import Turnstile
from marble.journey.level import CELL, CORNER, EDGE, SHUT, Level, sort_of
from marble.journey.level_run import LevelRun
from marble.rules.arena import WALL, Arena
from marblestick.journey.rules import floors, style, way
from marblestick.journey.rules.design import BLOCK, FLOOR, GOAL, SORTS, START, WALLS, Mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.journey.element import Element

MOST_PROPS = 600  # each takes up to 2 kB on the stick, which holds two levels at a time
_KNOWN = START + GOAL + WALLS + "".join([kind.symbols for kind in KINDS])
_BARE = " " + FLOOR
_TILES_IN_A_STEP = 512


def id_of(kind: "type[Element]") -> str:
    """Return "timed_gate" for `TimedGate`."""
    return "".join(["_" + sign.lower() if sign.isupper() else sign for sign in kind.__name__])[1:]


class Board:
    """A board's `mistakes`, and its `level` without whatever cannot be put on it.

    A level with mistakes can be painted, but not played. If it has no start or no goal, that is tile 0.
    """

    level: Level

    def __init__(self, rows: "list[str]", in_steps: bool = False) -> None:
        """Read the rows. With `in_steps`, the caller does that by going through `steps`."""
        self.mistakes: list[Mistake] = []
        self._width = width = len(rows[0])
        self._symbols = list("".join(rows))
        self._tiles = bytearray(len(self._symbols))
        self._sides = (1, width, -1, -width)
        self._placed: dict[int, str] = {}
        self._of_kind: dict[object, list[int]] = {kind: [] for kind in KINDS + (START, GOAL)}
        self.steps = self._read(width, len(rows))
        if not in_steps:
            list(self.steps)

    def check_whole(self, run: LevelRun) -> None:
        """Note if an otherwise right board is too busy or has no way. The run's elements must be placed."""
        if self.mistakes:
            return
        if len(run.animated) > MOST_PROPS:
            self._note("too_busy", run.animated[MOST_PROPS].tile, most=MOST_PROPS)
        elif not way.exists(run):
            self._note("no_way", run.goal)

    def _read(self, width: int, height: int) -> "Iterator[None]":
        yield from self._read_tiles()
        arena = Arena(width, height, self._tiles)
        arena.complete_walls()
        yield
        start, goal = self._only(START, "start"), self._only(GOAL, "goal")
        self._check_counts()
        self._check_pairs(Key, Gate)
        self._check_pairs(Switch, Door)
        self._check_edges()
        self._check_rails()
        self._check_turnstiles()
        gem = self._gem()
        things = [(symbol, tile) for tile, symbol in self._placed.items() if tile not in (start, goal, gem)]
        yield
        groups = self._grouped(floors.beneath(self._placed, self._tiles, width) + things)
        yield
        self.level = Level.pack(arena, start, goal, groups, gem)

    def _note(self, kind: str, tile: "int | None", **details: object) -> None:
        self.mistakes.append(Mistake(kind, tile, None, **details))

    def _leave_out(self, kind: str, tile: int, **details: object) -> None:
        self._note(kind, tile, **details)
        self._placed.pop(tile, None)

    def _tiles_of(self, kind: object) -> "list[int]":
        return [tile for tile in self._of_kind[kind] if tile in self._placed]

    def _read_tiles(self) -> "Iterator[None]":
        width, tiles = self._width, self._tiles
        last_row = len(tiles) - width
        for tile, symbol in enumerate(self._symbols):
            if not width <= tile < last_row or (tile + 1) % width < 2:
                tiles[tile] = WALL
                if symbol not in WALLS:
                    self._note("open_border", tile)
            elif symbol not in _BARE:
                self._read_tile(tile, symbol, sort_of(tile, width))
            if tile % _TILES_IN_A_STEP == _TILES_IN_A_STEP - 1:
                yield

    def _read_tile(self, tile: int, symbol: str, sort: int) -> None:
        if symbol in (BLOCK if sort == CELL else WALLS):
            self._tiles[tile] = WALL * (sort != CORNER)
        elif symbol in (START, GOAL) and sort == CELL:
            self._placed[tile] = symbol
            self._of_kind[symbol].append(tile)
        elif symbol not in _KNOWN:
            self._note("unknown_symbol", tile, symbol=symbol)
        elif sort == CELL or not style.fills_gap(self._symbols, tile, self._width):
            try:
                kind = kind_of(symbol, sort)
            except KeyError:
                self._note("misplaced", tile, symbol=symbol, on=SORTS[sort])
                return
            self._tiles[tile] = kind.solid * (SHUT if sort == EDGE else WALL)
            self._placed[tile] = symbol
            self._of_kind[kind].append(tile)

    def _only(self, symbol: str, meaning: str) -> int:
        tiles = self._tiles_of(symbol)
        if not tiles:
            self._note("no_" + meaning, None)
        for tile in tiles[1:]:
            self._leave_out("second_" + meaning, tile)
        return tiles[0] if tiles else 0

    def _gem(self) -> int:
        gems = sorted([tile for tile, symbol in self._placed.items() if symbol == Gem.symbols])
        for tile in gems[1:]:
            self._leave_out("second_gem", tile)
        return gems[0] if gems else 0

    def _check_counts(self) -> None:
        for kind in KINDS:
            for tile in self._of_kind[kind][kind.most :]:
                self._leave_out("too_many", tile, id=id_of(kind), most=kind.most)

    def _check_pairs(self, opener: "type[Element]", barrier: "type[Element]") -> None:
        for kind, partner in (opener, barrier), (barrier, opener):
            partners = {self._placed[tile] for tile in self._tiles_of(partner)}
            report = self._note if kind is opener else self._leave_out
            for tile in self._tiles_of(kind):
                if self._placed[tile] not in partners:
                    report(id_of(kind) + "_without_" + id_of(partner), tile, symbol=self._placed[tile])

    def _check_edges(self) -> None:
        for tile in sorted(self._placed):
            if self._tiles[tile] == WALL and sort_of(tile, self._width) == EDGE:
                self._leave_out("against_solid", tile)

    def _check_rails(self) -> None:
        rails = {tile: Rail.symbols.index(self._placed[tile]) for tile in self._tiles_of(Rail)}
        unused = set(rails)
        for tile in self._tiles_of(Slider):
            found = rails_from(tile, rails, self._tiles, self._sides)
            if len(found) != 1 or not unused.issuperset(found[0][1][1:]):
                self._leave_out("slider_without_rail", tile)
            for _, cells in found:
                unused.difference_update(cells)
        for tile in sorted(unused):
            self._note("rail_without_slider", tile)

    def _check_turnstiles(self) -> None:
        """Check each turnstile's room. The ball is put down at the start and at checkpoints."""
        in_the_way = START + Checkpoint.symbols + Slider.symbols + Rail.symbols
        swept: set[int] = set()
        for tile in self._tiles_of(Turnstile):
            cells = {tile + across + down for across in (1, -1) for down in (self._width, -self._width)}
            if cells & swept or any(self._tiles[tile + step] for step in self._sides):
                self._note("turnstile_cramped", tile)
            elif any(self._placed.get(cell, FLOOR) in in_the_way for cell in cells):
                self._note("turnstile_over", tile)
            swept |= cells

    def _grouped(self, placements: "list[tuple[str, int]]") -> "list[tuple[str, list[int]]]":
        """Put floors first, to scale the lean before anything adds to it, and keys before gates."""
        groups: dict[tuple[bool, int, str], list[int]] = {}
        for symbol, tile in placements:
            rank = symbol not in floors.SYMBOLS, -sort_of(tile, self._width), symbol
            groups.setdefault(rank, []).append(tile)
        return [(rank[2], sorted(groups[rank])) for rank in sorted(groups)]


def checked(rows: "list[str]") -> Board:
    """Return the board. Its mistakes include those that `check_whole` finds."""
    board = Board(rows)
    if not board.mistakes:
        run = LevelRun(board.level)
        for _ in run.place_elements():
            if len(run.animated) > MOST_PROPS:
                break
        board.check_whole(run)
    return board
