"""What sliding walls and turnstiles share: a solid shape that keeps a timetable and pushes the ball.

A mover changes only the ball's speed, so the walls have the last word. When the ball cannot give way, the
mover waits for it, and catches up with its timetable afterwards.
"""

from marble.journey.element import BEAT_MS, Element
from marble.rules.const import const
from marble.rules.physics import PIXEL, PIXEL_BITS, STEP_MS, square_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun

FINE_BITS = PIXEL_BITS - 6  # shapes are measured in 1/64 pixel, so that their squares stay small
FINE = const(64)
APART = const(-1000)  # an overlap that no step of the ball can close
_NEAR = const(4 * FINE)
_PINCH = const(5 * FINE // 4)  # an overlap deeper than a step's travel: the ball has not given way
_GENTLY = PIXEL // 10  # too slow to knock on a wall
_SOFTEST_HIT = PIXEL // 3
_CLACK = ((392, 32),)
_QUIET_MS = const(200)


class Mover(Element):
    """A moving shape. `place` is how far it has gone. When late, it gains up to `catch_up` in a step."""

    most = 8  # each one in reach costs time in every step
    animated = True
    catch_up = 0

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        super().__init__(run, symbol, tile)
        row, column = divmod(tile, run.arena.width)
        self.delay_ms = ((row >> 1) + (column >> 1) & 1) * BEAT_MS // 2  # so that neighbours take turns
        self.away_x = self.away_y = self.away = 0  # from the shape to the ball, and the length of that
        self.reset()

    def reset(self) -> None:
        self._waited_at = self._waited_ms = 0
        self._rests_at = self._rests_from = self.rests_until = 0

    def due_at(self, time_ms: int) -> int:
        """Return the place that the timetable gives."""
        raise NotImplementedError

    def rest_ms(self, time_ms: int) -> int:
        """Return how much longer the timetable keeps it still: 0 or less while it moves."""
        raise NotImplementedError

    def overlap(self, place: int) -> int:
        """Return how deep the ball would be in the shape. Unless that is `APART`, set `away`."""
        raise NotImplementedError

    def place_at(self, time_ms: int) -> int:
        """Return the place at that time. Every step asks, so a resting mover remembers its answer."""
        if self._rests_from <= time_ms < self.rests_until:
            return self._rests_at
        place = self.due_at(time_ms)
        if self._waited_ms:
            most = (time_ms - self._waited_ms) // STEP_MS * self.catch_up if time_ms > self._waited_ms else 0
            if not -most <= place - self._waited_at <= most:
                return self._waited_at + (most if place > self._waited_at else -most)
        self._rests_at = place
        self._rests_from = time_ms
        self.rests_until = time_ms + self.rest_ms(time_ms)
        return place

    def measure(self, x: int, y: int, reach: int) -> int:
        """Return the overlap of a ball whose middle is `x`, `y` from a point that holds it `reach` away."""
        if x * x + y * y > (reach + _NEAR) * (reach + _NEAR) or not (x or y):
            return APART
        self.away_x, self.away_y = x, y
        self.away = square_root(x * x + y * y)
        return reach - self.away

    def touch(self) -> None:
        run = self.run
        depth = self.overlap(self.place_at(run.time_ms + STEP_MS if run.time_ms else 0))
        if depth == APART:
            return
        if depth > _PINCH or (depth > 0 and run.steps - run.pinched <= 1):
            self._give_way(depth)
        else:
            self._keep_off(depth << FINE_BITS)

    def _give_way(self, depth: int) -> None:
        """Wait or back away, because the ball is pinched against a wall or another mover."""
        place = self.place_at(self.run.time_ms)
        if self.overlap(place) < depth:
            self.wait_at(place)
        if depth > _PINCH:
            self.run.pinched = self.run.steps
        self._keep_off(_GENTLY if depth > _PINCH else 0)

    def wait_at(self, place: int) -> None:
        self._waited_at = place
        self.rests_until = 0
        self._waited_ms = self.run.time_ms + STEP_MS

    def _keep_off(self, speed: int) -> None:
        """Make the ball move away from the shape at this speed or more."""
        ball = self.ball
        speed -= (ball.speed_x * self.away_x + ball.speed_y * self.away_y) // self.away
        if speed > _SOFTEST_HIT:
            speed += speed >> 2
            self.act(_CLACK if self.idle_ms() > _QUIET_MS else ())
        if speed > 0:
            ball.speed_x += self.away_x * speed // self.away
            ball.speed_y += self.away_y * speed // self.away


def beyond(value: int, limit: int) -> int:
    """Return how far `value` is outside the range from `-limit` to `limit`."""
    return value - limit if value > limit else value + limit if value < -limit else 0
