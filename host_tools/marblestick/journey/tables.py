"""What the autopilot plays on: the rules alone, or a simulated stick."""

from operator import attrgetter
from typing import Any

from marble.journey.level import Level
from marble.rules.tilt import DEFAULT_AXES, Tilt
from marblestick.journey.pilot import Sight
from marblestick.journey.survey import ready_run

_COUNTS_PER_G = 8192
_ON_BALL = 5  # the first fields of a Sight are the ball's, and the rest the run's
_SIGHT = [f"ball.{name}" if index < _ON_BALL else name for index, name in enumerate(Sight._fields)]
_see = attrgetter(*_SIGHT)


def counts_of(right: float, down: float) -> list[int]:
    """Return what the sensor reads at this tilt, in g."""
    counts = [0, 0, 0]
    for axis, part in zip(DEFAULT_AXES, (right, down), strict=False):
        counts[abs(axis) - 1] = round(part * _COUNTS_PER_G) * axis // abs(axis)
    return counts


class Rules:
    """A level run by the game's rules and its reading of the tilt, without a screen or a stick."""

    def __init__(self, level: Level) -> None:
        self._run = ready_run(level)
        self._tilt = Tilt()

    def look(self) -> Sight:
        return Sight(*_see(self._run))

    def tilt(self, right: float, down: float) -> None:
        self._tilt.update(counts_of(right, down))

    def wait(self, steps: int) -> None:
        run, lean_x, lean_y = self._run, self._tilt.x, self._tilt.y
        for _ in range(steps):
            if not run.finished:
                run.step(lean_x, lean_y)


class Stick:
    """The level that is on the screen of a `Simulator`, or of the benchmark's rig."""

    def __init__(self, stick: Any, **options: bool) -> None:
        """Play on this stick, and pass the options to its `frames`."""
        self._stick = stick
        self._options = options
        self.tilt = stick.tilt

    def look(self) -> Sight:
        return Sight(*self._stick.eval(f"[{', '.join('game.scene.run.' + name for name in _SIGHT)}]"))

    def wait(self, steps: int) -> None:
        self._stick.frames(steps, **self._options)
