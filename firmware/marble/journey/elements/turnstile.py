"""A turnstile: four arms round a post. On each beat it makes a quarter turn, and takes the ball along."""

from marble.journey.element import BEAT_MS
from marble.journey.elements.mover import APART, FINE, FINE_BITS, Mover, beyond
from marble.journey.level import CORNER
from marble.rules.const import const
from marble.rules.physics import CELL_PX, RADIUS, STEP_MS, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

FRAMES = const(6)  # of a quarter turn, clockwise
_QUARTER = const(64)  # places in a quarter turn; it passes one in each step
_SINE_BITS = const(10)
# Bhaskara's approximation needs no floats, so it is the same on every machine.
_SINES = tuple((4 << _SINE_BITS) * n * (128 - n) // (20480 - n * (128 - n)) for n in range(_QUARTER + 1))
_ARM = CELL_PX * FINE
_REACH = WALL_PX * FINE // 2 + (RADIUS >> FINE_BITS)
_SWEPT = (_ARM + _REACH + 3 * FINE) << FINE_BITS  # beyond this the ball cannot meet an arm in a step


class Turnstile(Mover):
    symbols = "XY"
    legend = "turnstile, at a corner; X turns clockwise"
    picture = "turnstile"
    trace = "turntable"
    stands_on = CORNER
    solid = True
    catch_up = 2

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        self._turn = -1 if self.variant else 1
        self._sine = self._cosine = 0

    def reach(self) -> "list[int]":
        """Return its own four cells and those beside them, but not those at the corners."""
        down = 3 * self.run.arena.width
        corners = [self.tile + x + y for x in (-3, 3) for y in (-down, down)]
        return [cell for cell in self.around(self.tile, 3) if cell not in corners]

    def touch(self) -> None:
        if -_SWEPT < self.ball.x - self.x < _SWEPT and -_SWEPT < self.ball.y - self.y < _SWEPT:
            Mover.touch(self)

    def due_at(self, time_ms: int) -> int:
        time_ms += self.delay_ms
        turned = time_ms % BEAT_MS // STEP_MS + _QUARTER - BEAT_MS // STEP_MS  # it turns as a beat ends
        return time_ms // BEAT_MS * _QUARTER + (turned if turned > 0 else 0)

    def rest_ms(self, time_ms: int) -> int:
        return BEAT_MS - _QUARTER * STEP_MS - (time_ms + self.delay_ms) % BEAT_MS

    def wait_at(self, place: int) -> None:
        """Wait at a place. Every quarter looks the same, so it is never more than one behind."""
        Mover.wait_at(self, place + (self.due_at(self.run.time_ms) - place) // _QUARTER * _QUARTER)

    def overlap(self, place: int) -> int:
        place = self._turn * place % _QUARTER
        self._sine = _SINES[place]
        self._cosine = _SINES[_QUARTER - place]
        depth = self._overlap_turned(self.ball.x - self.x >> FINE_BITS, self.ball.y - self.y >> FINE_BITS)
        if depth != APART:
            x = self.away_x
            self.away_x = x * self._cosine - self.away_y * self._sine >> _SINE_BITS
            self.away_y = x * self._sine + self.away_y * self._cosine >> _SINE_BITS
        return depth

    def _overlap_turned(self, x: int, y: int) -> int:
        """Return the overlap, after turning the ball and the arms back until those lie along the axes."""
        across = x * self._cosine + y * self._sine >> _SINE_BITS
        y = y * self._cosine - x * self._sine >> _SINE_BITS
        if across * across > y * y:
            return self.measure(beyond(across, _ARM), y, _REACH)
        return self.measure(across, beyond(y, _ARM), _REACH)

    def look(self) -> int:
        return (self._turn * self.place_at(self.run.time_ms) * FRAMES + _QUARTER // 2) // _QUARTER % FRAMES

    def traces(self) -> "list[tuple[int, int]]":
        return [(self.tile, self.variant)]
