"""Whether a level can be won with no skill, by holding the stick at one tilt."""

import math
from collections.abc import Iterator

from marble.journey.element import BEAT_MS
from marble.journey.level import Level
from marble.journey.level_run import LevelRun
from marble.rules.physics import STEP_MS
from marble.rules.tilt import Tilt
from marblestick.journey.survey import ready_run
from marblestick.journey.tables import counts_of

TILTS_G = (0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)
_LOOK_STEPS = 16
_STUCK_MS = 6000


def wins(
    level: Level, limit_ms: int, every_degrees: int, tilts_g: tuple[float, ...] = TILTS_G
) -> Iterator[tuple[int, float, int]]:
    """Yield each win as its direction in degrees from east towards south, its tilt, and its time."""
    run, tilt = ready_run(level), Tilt()
    has_clockwork = run.has_clockwork()
    for degrees in range(0, 360, every_degrees):
        for size in tilts_g:
            angle = math.radians(degrees)
            tilt.update(counts_of(size * math.cos(angle), size * math.sin(angle)))
            _hold(run, tilt.x, tilt.y, limit_ms, has_clockwork)
            if run.finished and run.time_ms // 100 * 100 <= limit_ms:
                yield degrees, size, run.time_ms


def _hold(run: LevelRun, lean_x: int, lean_y: int, limit_ms: int, has_clockwork: bool) -> None:
    """Hold one tilt. Stop early if the run repeats itself, or finds no new cell for long."""
    run.restart()
    ball, step = run.ball, run.step
    states, cells = set(), set()
    stuck_ms = 0
    while run.time_ms < limit_ms + 100 and stuck_ms < _STUCK_MS:
        for _ in range(_LOOK_STEPS):
            step(lean_x, lean_y)
            if run.finished:
                return
        while run.falling_ms:
            step(lean_x, lean_y)
        phase = run.time_ms % (4 * BEAT_MS) if has_clockwork else 0
        state = ball.x, ball.y, ball.speed_x, ball.speed_y, run.keys, run.checkpoint, phase
        if state in states:
            return
        states.add(state)
        stuck_ms = stuck_ms + _LOOK_STEPS * STEP_MS if (ball.cell, run.keys) in cells else 0
        cells.add((ball.cell, run.keys))
