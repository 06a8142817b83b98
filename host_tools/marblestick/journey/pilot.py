"""A simulated player who only tilts, sees everything late, and has a shaky hand.

It keeps to arithmetic that IEEE 754 fixes to the last bit, so a seed gives the same run on every machine.
"""

import math
import random
from collections import deque
from typing import NamedTuple, Protocol

from marble.journey.element import BEAT_MS
from marble.rules.physics import CELL_PX, PITCH_PX, PIXEL, RADIUS, STEP_MS
from marblestick.journey.survey import Survey

GLANCE_STEPS = 5  # it looks, and moves its hand, this often
REACTION_STEPS = 19  # from a look to the move that answers it: 152 ms

# Speeds in the units of `marble.rules.physics`, from pixels a second.
_PIXELS_A_SECOND = PIXEL * STEP_MS / 1000
_CRUISE = 105 * _PIXELS_A_SECOND
_CORNER = 48 * _PIXELS_A_SECOND
_CAUTION = 0.22  # each hazard beside a cell adds this share to the time spent in it
_BRAKING = 90  # the push that it counts on to slow down with
_PATIENCE = 25  # glances in one cell, after which it tilts harder and harder
_MISJUDGING = 0.2  # of the ball's speed
_RESPONSE_STEPS = 20  # it tilts enough to reach the speed that it wants in this many steps

# It crosses clockwork when, at this pace, the way is free from a little before each cell to a little after.
_CELL_MS = 240
_MARGINS_MS = (-160, 80, 320)
_LONGEST_WAIT = 5 * BEAT_MS // (GLANCE_STEPS * STEP_MS)  # glances, after which it takes its chance

# The hand, in g.
_PUSH_A_G = 1280  # what a tilt does at the default sensitivity, as a player soon learns
_SLACK = 0.026  # and how much of it does nothing
_STEEPEST = 0.45
_TREMOR = 0.015  # new at every move
_DRIFT = 0.02  # of the pose that it takes for no tilt
_CLUMSINESS = 0.2  # of the size of each tilt
_SLOWLY = 0.9  # how much of a slow error lasts to the next move

_HALF_PITCH = PITCH_PX * PIXEL / 2
_PLAY = CELL_PX * PIXEL / 2 - RADIUS


class Sight(NamedTuple):
    cell: int
    offset_x: int
    offset_y: int
    speed_x: int
    speed_y: int
    keys: int
    falling_ms: int
    falls: int
    time_ms: int
    finished: bool


class Table(Protocol):
    """Where the level is played: on the rules alone, or on a simulated stick."""

    def look(self) -> Sight: ...

    def tilt(self, right: float, down: float) -> None: ...

    def wait(self, steps: int) -> None: ...


class Wobble:
    """An error with a standard deviation of `size`, of which the share `lasting` stays for the next move."""

    def __init__(self, source: random.Random, size: float, lasting: float) -> None:
        self._random = source.random
        self._lasting = lasting
        self._fresh = size * math.sqrt(6 * (1 - lasting * lasting))
        self._error = 0.0

    def __call__(self) -> float:
        self._error = self._lasting * self._error + self._fresh * (self._random() - self._random())
        return self._error


class Hand:
    def __init__(self, source: random.Random) -> None:
        self._tremor = Wobble(source, _TREMOR, 0)
        self._drift_x, self._drift_y = (Wobble(source, _DRIFT, _SLOWLY) for _ in range(2))
        self._too_much, self._askew = (Wobble(source, _CLUMSINESS, _SLOWLY) for _ in range(2))

    def shake(self, right: float, down: float) -> tuple[float, float]:
        scale, turn = 1 + self._too_much(), self._askew()
        return (
            right * scale - down * turn + self._drift_x() + self._tremor(),
            down * scale + right * turn + self._drift_y() + self._tremor(),
        )


class Pilot:
    def __init__(self, survey: Survey, seed: int) -> None:
        self._survey = survey
        source = random.Random(seed)
        self._hand = Hand(source)
        self._misjudged = Wobble(source, _MISJUDGING, _SLOWLY)
        self._cell = self._lingered = self._waited = 0
        moves = REACTION_STEPS // GLANCE_STEPS + 1
        self._meant = deque([(0.0, 0.0)] * moves, moves)  # pushes that it has decided on and not yet seen
        self._speeds: dict[tuple[int, int], float] = {}

    def play(self, table: Table, limit_ms: int) -> list[Sight]:
        """Play until the goal or for that long, and return all that was seen."""
        sights = [table.look()]
        while not sights[-1].finished and len(sights) * GLANCE_STEPS * STEP_MS < limit_ms:
            self._meant.append(self._decide(sights[-1]))
            table.wait(REACTION_STEPS % GLANCE_STEPS)
            table.tilt(*self._hand.shake(*_tilt_for(*self._meant[0])))
            table.wait(GLANCE_STEPS - REACTION_STEPS % GLANCE_STEPS)
            sights.append(table.look())
        return sights

    def _decide(self, sight: Sight) -> tuple[float, float]:
        if sight.falling_ms:
            return 0.0, 0.0
        cell, x, y, speed_x, speed_y = self._foresee(sight)
        feel = self._survey.feel[cell]
        target = self._survey.way(sight.keys).get(cell, cell)
        self._waited = self._waited + 1 if self._must_wait(cell, sight) else 0
        if waiting := 0 < self._waited < _LONGEST_WAIT:
            target = cell
        thing = self._survey.wanted.get(cell)
        aim = thing if thing and target == cell and not waiting else self._survey.feel[target]
        x, y = aim.x - feel.x - x, aim.y - feel.y - y
        distance = math.sqrt(x * x + y * y) + PIXEL / 4
        speed = self._speed(cell, sight.keys)
        if target == cell:
            speed = min(speed, distance / _RESPONSE_STEPS + _CORNER / 4)
        held_up = waiting or self._survey.is_shut((cell + target) // 2, sight.keys)  # by clockwork
        self._lingered = self._lingered + 1 if sight.cell == self._cell and not held_up else 0
        self._cell = sight.cell
        speed *= max(1, self._lingered / _PATIENCE)
        rolling = (speed * (feel.drag + 1 / _RESPONSE_STEPS) + feel.friction) / distance
        return (
            (x * rolling - speed_x / _RESPONSE_STEPS - feel.push_x) / feel.grip,
            (y * rolling - speed_y / _RESPONSE_STEPS - feel.push_y) / feel.grip,
        )

    def _must_wait(self, cell: int, sight: Sight) -> bool:
        """Return whether clockwork would be in its way if it went on now. On a rail it never stops."""
        survey, way = self._survey, self._survey.way(sight.keys)
        if cell in survey.rails or not sight.time_ms:
            return False
        time_ms = sight.time_ms + REACTION_STEPS * STEP_MS
        while survey.is_timed(cell, following := way.get(cell, cell)) and following != cell:
            time_ms += _CELL_MS
            if not all(survey.is_clear(cell, following, time_ms + margin) for margin in _MARGINS_MS):
                return True
            if following not in survey.rails:
                break
            cell = following
        return False

    def _foresee(self, sight: Sight) -> tuple[int, float, float, float, float]:
        """Guess where the ball will be once the hand has moved, as if the hand did not shake."""
        cell = sight.cell
        x, y = float(sight.offset_x), float(sight.offset_y)
        seems = 1 + self._misjudged()
        speed_x, speed_y = seems * sight.speed_x, seems * sight.speed_y
        for push_x, push_y in self._meant:
            feel = self._survey.feel[cell]
            loss = feel.drag + feel.friction / (math.sqrt(speed_x * speed_x + speed_y * speed_y) + 500)
            speed_x += GLANCE_STEPS * (push_x * feel.grip + feel.push_x - speed_x * loss)
            speed_y += GLANCE_STEPS * (push_y * feel.grip + feel.push_y - speed_y * loss)
            cell, x, speed_x = self._roll(cell, x, speed_x, 1, sight.keys)
            cell, y, speed_y = self._roll(cell, y, speed_y, self._survey.level.width, sight.keys)
        return cell, x, y, speed_x, speed_y

    def _roll(self, cell: int, offset: float, speed: float, step: int, keys: int) -> tuple[int, float, float]:
        """Take the guess one glance further along one axis, but not into a hazard."""
        offset += speed * GLANCE_STEPS
        side = 1 if offset > 0 else -1
        if offset * side > _PLAY:
            if self._survey.is_shut(cell + side * step, keys):
                return cell, side * _PLAY, 0.0
            if offset * side > _HALF_PITCH and cell + 2 * side * step not in self._survey.hazards:
                return cell + 2 * side * step, offset - 2 * side * _HALF_PITCH, speed
        return cell, offset, speed

    def _speed(self, cell: int, keys: int) -> float:
        """Return how fast the pilot dares to leave a cell, given the turns and hazards ahead."""
        if (cell, keys) not in self._speeds:
            survey = self._survey
            following = survey.way(keys).get(cell, cell)
            beyond = survey.way(keys).get(following, following)
            speed = _CRUISE if following - cell == beyond - following != 0 else _CORNER
            if survey.is_timed(following, beyond) and following not in survey.rails:
                speed = _CORNER  # it may have to stop there
            speed /= 1 + _CAUTION * (survey.danger[following] + survey.danger[beyond])
            if following != cell:
                next_speed = self._speed(following, keys)
                braking = 4 * _HALF_PITCH * _BRAKING * survey.feel[following].grip
                speed = min(speed, math.sqrt(next_speed * next_speed + braking))
            self._speeds[cell, keys] = speed
        return self._speeds[cell, keys]


def _tilt_for(push_x: float, push_y: float) -> tuple[float, float]:
    push = math.sqrt(push_x * push_x + push_y * push_y)
    scale = min(_STEEPEST, push / _PUSH_A_G + _SLACK) / push if push else 0
    return push_x * scale, push_y * scale
