"""One attempt at a level: a run with elements, falls and checkpoints."""

from marble.journey.element import NEVER
from marble.journey.elements import kind_of
from marble.journey.elements.mover import Mover
from marble.journey.level import Level, sort_of
from marble.rules.const import const
from marble.rules.physics import STEP_MS, WOOD_DRAG, WOOD_FRICTION
from marble.rules.run import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from marble.journey.element import Element

FALL_MS = const(1000)
SINK_MS = const(560)  # the first part of a fall; for the rest the ball waits where it will go on from


class LevelRun(Run):
    """An attempt at a level. Finish the job `place_elements` before the first step."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.elements: list[Element] = []
        self.animated: list[Element] = []
        self.openers: dict[str, list[Any]] = {}  # the keys and the switches, by their symbol
        self.steps = 0  # for animations; it never stops or starts again
        self.push_x = self.push_y = 0  # this step's; elements add to it
        self.in_reach: list[tuple[Element, ...]] = [()] * (level.width * level.height)
        self._timed: list[Element] = []
        self._hole_x = self._hole_y = 0
        super().__init__(level.arena(), level.start, level.goal)

    def place_elements(self) -> "Iterator[None]":
        """Put the elements on the board, one in each step of this job."""
        for symbol, tiles in self.level.groups():
            for element in kind_of(symbol, sort_of(tiles[0], self.level.width)).placed(self, symbol, tiles):
                self.elements.append(element)
                if element.animated:
                    self.animated.append(element)
                    if element.timed:
                        self._timed.append(element)
                alone = (element,)
                for cell in element.reach():
                    others = self.in_reach[cell]
                    self.in_reach[cell] = others + alone if others else alone
                yield

    def has_clockwork(self) -> bool:
        """Return whether anything on the board changes with the clock."""
        return any(element.timed or isinstance(element, Mover) for element in self.animated)

    def restart(self) -> None:
        Run.restart(self)
        self.checkpoint = self.start
        self.keys = 0  # a bit for each key that is taken, each switch that is on, and the gem
        self.alarm_ms = 0  # when the timed elements are next ticked
        self.pinched = -NEVER  # the last of `steps` in which something that moves had the ball pinched
        self.falls = 0
        self.falling_ms = 0  # what is left of a fall
        self.tune: tuple[tuple[int, int], ...] = ()  # a sound that is due; whoever plays it clears it
        for element in self.animated:
            element.reset()

    def step(self, lean_x: int, lean_y: int) -> None:
        self.steps += 1
        if self.time_ms >= self.alarm_ms:
            self._tick()
        if self.falling_ms:
            self._fall()
        else:
            self.push_x, self.push_y = lean_x, lean_y
            self.touch_elements()
            Run.step(self, self.push_x, self.push_y)

    def touch_elements(self) -> None:
        """Let the elements within reach act on the ball."""
        ball = self.ball
        ball.drag = WOOD_DRAG
        ball.friction = WOOD_FRICTION
        for element in self.in_reach[ball.cell]:
            element.touch()

    def drop(self, x: int, y: int) -> None:
        """Let the ball begin to fall towards that point."""
        self._hole_x, self._hole_y = x, y
        self.falling_ms = FALL_MS
        self.falls += 1
        self.ball.speed_x = self.ball.speed_y = self.push_x = self.push_y = 0

    def _tick(self) -> None:
        alarm_ms = NEVER
        for element in self._timed:
            wanted_ms = element.tick()
            if wanted_ms < alarm_ms:
                alarm_ms = wanted_ms
        self.alarm_ms = alarm_ms

    def _fall(self) -> None:
        ball = self.ball
        self.time_ms += STEP_MS
        self.falling_ms -= STEP_MS
        if self.falling_ms > FALL_MS - SINK_MS:
            ball.glide(self._hole_x, self._hole_y)
            ball.speed_x = ball.speed_y = ball.impact = 0
        else:
            ball.place(self.checkpoint)
