"""The route of an attempt: its moves from cell to cell, and their stored text (see docs/formats.md)."""

from array import array

from marble.lab.typed import plain
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

# A letter is two moves. The last four letters are one move each. With no vowel or digit, a spreadsheet
# never takes a route for a word or a number.
_LETTERS = "BCDFGHJKMNPQRSTVWXYZ"
_PAIRS = const(16)

_SIDE = const(19)  # cells, in the largest maze
_CELLS = const(_SIDE * _SIDE)
_STEPS = (1, _SIDE, -1, -_SIDE)  # moves 0 to 3: right, down, left and up

KEPT_MOVES = const(600)
MOST_MOVES = const(KEPT_MOVES + _CELLS - 1)


class Recorder:
    """A route of limited length, recorded without allocating.

    The first half of `limit` moves is exact. After that, a round trip is left out if it finds no new cell.
    Past `limit`, every round trip is left out. What remains is always one connected walk.
    """

    def __init__(self, limit: int = KEPT_MOVES) -> None:
        self._limit = limit
        self._moves = bytearray(limit + _CELLS)
        # Cells are counted from the start, modulo _CELLS, which gives each cell of a maze its own number.
        self._cells = array("H", bytes(2 * (limit + _CELLS + 1)))  # after each number of moves
        self._visits = array("H", bytes(2 * _CELLS))  # 1 + the number of moves at the last visit, or 0
        self._visits[0] = 1
        self._count = 0
        self._fixed = 0  # the number of moves that will not be taken back

    def add(self, move: int) -> None:
        count = self._count
        cell = (self._cells[count] + _STEPS[move]) % _CELLS
        visit = self._visits[cell] - 1
        if self._fixed <= visit < count and self._cells[visit] == cell:
            self._count = visit
            return
        self._moves[count] = move
        self._count = count = count + 1
        self._cells[count] = cell
        self._visits[cell] = count + 1
        if count <= (self._limit if visit < 0 else self._limit // 2):
            self._fixed = count

    def route(self) -> str:
        return of_moves(self._moves[: self._count])


def move_between(cell: int, neighbour: int) -> int:
    """Return the move from a cell to its neighbour. Both are places in a maze's tiles."""
    step = neighbour - cell
    return (0 if abs(step) == 2 else 1) + (0 if step > 0 else 2)


def of_moves(steps: "Sequence[int]") -> str:
    pairs = [_LETTERS[4 * steps[at] + steps[at + 1]] for at in range(0, len(steps) - 1, 2)]
    return "".join(pairs) + (_LETTERS[_PAIRS + steps[-1]] if len(steps) & 1 else "")


def of_cells(walk: "Sequence[int]") -> str:
    """Return the route that a walk through these cells leaves."""
    return _recorded([move_between(walk[at - 1], walk[at]) for at in range(1, len(walk))], KEPT_MOVES)


def moves(route: str) -> "list[int]":
    found: list[int] = []
    for letter in route:
        value = _LETTERS.index(letter)
        found.extend((value >> 2, value & 3) if value < _PAIRS else (value - _PAIRS,))
    return found


def cells(route: str, start: int, width: int) -> "list[int]":
    """Return the route's cells in order, as places in the tiles of a maze this wide. No route has none."""
    steps = (2, 2 * width, -2, -2 * width)
    walk = [start] if route else []
    for move in moves(route):
        walk.append(walk[-1] + steps[move])
    return walk


def thinned(route: str, limit: int) -> str:
    """Return the route as a Recorder with this limit keeps it."""
    return _recorded(moves(route), limit)


def read(text: str) -> str:
    """Return the route in a cell of a table, or raise ValueError."""
    route = plain(text).upper().replace(" ", "")
    if route.strip(_LETTERS) or len(route) > (MOST_MOVES + 1) // 2:
        raise ValueError("this is not a route")
    return route


def _recorded(steps: "Iterable[int]", limit: int) -> str:
    recorder = Recorder(limit)
    for move in steps:
        recorder.add(move)
    return recorder.route()
