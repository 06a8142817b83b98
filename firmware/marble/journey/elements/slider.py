"""A sliding wall: a block that goes to the end of its rail and back, and rests at each end."""

from marble.journey.element import BEAT_MS, Element
from marble.journey.elements.mover import FINE, FINE_BITS, Mover, beyond
from marble.rules.const import const
from marble.rules.physics import CELL_PX, PITCH_PX, RADIUS, STEP_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

_SPEED = FINE // 2  # in a step
_SHORTEST_REST_MS = const(400)
_ROUNDING = 2 * FINE  # of its corners
_CORE = CELL_PX * FINE // 2 - _ROUNDING
_REACH = _ROUNDING + (RADIUS >> FINE_BITS)


class Rail(Element):
    symbols = "=!"
    legend = "rail, across or down"
    picture = "rail"

    def reach(self) -> "tuple[int, ...]":
        return ()


class Slider(Mover):
    """A block at one end of one straight rail, which is placed before it."""

    symbols = "W"
    legend = "sliding wall, at one end of a rail"
    picture = "slider"
    trace = Rail.picture
    catch_up = 3 * _SPEED // 2

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        rails = {rail.tile: rail.variant for rail in run.elements if isinstance(rail, Rail)}
        (direction, self.cells), *_ = rails_from(tile, rails, run.level.content, run.level.steps)
        self._east, self._south = (1, 0, -1, 0)[direction], (0, 1, 0, -1)[direction]
        self._length = (len(self.cells) - 1) * PITCH_PX * FINE
        self._trip_ms = ((self._length // _SPEED * STEP_MS + _SHORTEST_REST_MS) // BEAT_MS + 1) * BEAT_MS

    def reach(self) -> "list[int]":
        return list({near for cell in self.cells for near in self.around(cell, 2)})

    def due_at(self, time_ms: int) -> int:
        time_ms -= self.delay_ms
        if time_ms < 0:
            return 0
        gone = time_ms % self._trip_ms // STEP_MS * _SPEED
        if gone > self._length:
            gone = self._length
        return self._length - gone if time_ms // self._trip_ms & 1 else gone

    def rest_ms(self, time_ms: int) -> int:
        time_ms -= self.delay_ms
        if time_ms < 0:
            return -time_ms
        time_ms %= self._trip_ms
        return self._trip_ms - time_ms if time_ms // STEP_MS * _SPEED >= self._length else 0

    def overlap(self, place: int) -> int:
        x = beyond((self.ball.x - self.x >> FINE_BITS) - self._east * place, _CORE)
        y = beyond((self.ball.y - self.y >> FINE_BITS) - self._south * place, _CORE)
        return self.measure(x, y, _REACH)

    def look(self) -> int:
        self.shift = (self.place_at(self.run.time_ms) + FINE // 2) // FINE
        return 0

    def travel(self) -> "tuple[int, int, int]":
        return self._east, self._south, self._length // FINE

    def traces(self) -> "list[tuple[int, int]]":
        return [(self.tile, abs(self._south))]


def rails_from(
    cell: int, rails: "dict[int, int]", tiles: "bytes | bytearray", steps: "tuple[int, ...]"
) -> "list[tuple[int, list[int]]]":
    """Return each rail that leads from the cell, as its direction and its cells from this one on."""
    found = []
    for direction, step in enumerate(steps):
        cells = [cell]
        while not tiles[cells[-1] + step] and rails.get(cells[-1] + 2 * step) == direction & 1:
            cells.append(cells[-1] + 2 * step)
        if len(cells) > 1:
            found.append((direction, cells))
    return found
